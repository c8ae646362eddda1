const PARTS = {
  cards: ["Cards", "Each card is one row, coloured by its class. The rows were shuffled and dealt once, so that every fold has the same mix. They do not move between rounds."],
  training: ["Training folds", "Every fold but one. A new model is fitted on these rows in each round, and remembers nothing of the round before."],
  heldout: ["Held-out fold", "The lifted fold takes no part in this round's fit. The model predicts its rows, and each miss gets a cross. Every fold has this job exactly once."],
  bars: ["Bars", "One bar for each round: the share of the held-out fold that was predicted rightly. Each comes from another model and other rows."],
  mean: ["Mean", "The line is the average of the bars so far. After the last round it is the cross-validated score, and every row has counted once."],
  spread: ["Spread", "The band reaches one standard deviation each side of the mean. It shows how much the folds disagree, and is not a confidence interval."],
};
const HINT = "Choose a part to have it explained; Esc clears it. The arrow keys step back and forth.";

const average = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (share) => `${100 * share}%`;

function part(name, element) {
  element.dataset.part = name;
  return element;
}

function foldElement(fold, number) {
  const cards = fold.labels
    .map((label, row) => ({ label, right: fold.right[row] }))
    .sort((a, b) => b.label - a.label)
    .map(({ label, right }) => h("i", { className: `card class${label} ${right ? "" : "miss"}` }));
  const name = h("b", {}, `fold ${number + 1}`);
  return h("div", { className: "fold" }, name, part("cards", h("div", { className: "cards" }, ...cards)));
}

function chartElements(scores, mean, sd) {
  const ticks = [0, 0.5, 1].map((tick) =>
    h("span", { className: "tick", style: `bottom: ${percent(tick)}` }, tick.toFixed(1)),
  );
  const axis = [h("span", { className: "axis" }, "accuracy"), ...ticks];
  if (!scores.length) return axis;
  const bars = scores.map((score) =>
    part("bars", h("div", { className: "bar", style: `height: ${percent(score)}` }, score.toFixed(3))),
  );
  const band = `bottom: ${percent(mean - sd)}; height: ${percent(2 * sd)}`;
  return [
    ...axis,
    ...bars,
    part("spread", h("div", { className: "band", style: band })),
    part("mean", h("div", { className: "mean", style: `bottom: ${percent(mean)}` })),
  ];
}

function describe(folds, round, mean, sd) {
  const total = folds.flatMap((fold) => fold.right).length;
  if (round === 0) return `${total} rows are dealt into ${folds.length} folds. Press Step to run the first round.`;
  const { right } = folds[round - 1];
  const hits = right.filter(Boolean).length;
  return (
    `Round ${round} of ${folds.length}: a new model, fitted on ${total - right.length} rows, gets ${hits} of ${right.length} right. ` +
    `${round === folds.length ? "Final" : "So far"}: mean ${mean.toFixed(3)}, SD ${sd.toFixed(3)}.`
  );
}

function render({ model, el }) {
  let chosen = null;
  let timer = null;
  const folds = () => model.get("folds_by_k")[model.get("k")];
  const round = () => Math.min(model.get("round"), folds().length);
  const finished = () => round() === folds().length;

  function goTo(target) {
    pause();
    save(model, { round: Math.max(0, Math.min(target, folds().length)) });
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  }

  function playOn() {
    goTo(finished() ? 1 : round() + 1);
    if (finished()) return;
    timer = setTimeout(playOn, 1300);
    play.textContent = "Pause";
  }

  function choose(name) {
    chosen = name;
    // Before the first round, only the cards exist to be pointed at.
    if (name && name !== "cards" && round() === 0) goTo(1);
    draw();
  }

  const selector = choices(
    "Folds",
    Object.keys(model.get("folds_by_k")).map((k) => [`k = ${k}`, Number(k)]),
    (k) => {
      goTo(0);
      save(model, { k });
    },
  );
  const step = h("button", { onclick: () => goTo(round() + 1) }, "Step");
  const play = h("button", { className: "play", onclick: () => (timer ? pause() : playOn()) }, "Play");
  const reset = h("button", { onclick: () => goTo(0) }, "Reset");
  const tray = h("div", { className: "tray" });
  const chart = h("div", { className: "chart" });
  const stage = h("div", { className: "stage", tabIndex: -1 }, tray, chart);
  const status = h("p", { role: "status" });
  const parts = choices(
    "Explain",
    Object.entries(PARTS).map(([name, [title]]) => [title, name]),
    (name) => choose(name === chosen ? null : name),
  );
  const explanation = h("p", { className: "panel", ariaLive: "polite" });
  const [first, second] = model.get("classes");
  const root = frame(
    el,
    "machine",
    "Fold machine",
    h("div", { className: "controls" }, selector.element, h("span", { className: "buttons" }, step, play, reset)),
    stage,
    h(
      "div",
      { className: "key" },
      keyEntry("card class1", second),
      keyEntry("card class0", first),
      keyEntry("", "missed", "✕"),
      keyEntry("train", "train"),
      keyEntry("validation", "held out for validation"),
    ),
    status,
    parts.element,
    explanation,
  );

  stage.onclick = (event) => choose(event.target.closest("[data-part]")?.dataset.part || null);
  root.onkeydown = (event) => {
    const action = {
      ArrowRight: () => goTo(round() + 1),
      ArrowLeft: () => goTo(round() - 1),
      Escape: () => choose(null),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  function deal() {
    root.style.setProperty("--k", folds().length);
    tray.replaceChildren(...folds().map(foldElement));
    draw();
  }

  function draw() {
    const scores = folds().slice(0, round()).map((fold) => average(fold.right));
    const mean = average(scores);
    const sd = Math.sqrt(average(scores.map((score) => (score - mean) ** 2)));
    [...tray.children].forEach((fold, number) =>
      part(round() === 0 ? "" : number === round() - 1 ? "heldout" : "training", fold),
    );
    chart.replaceChildren(...chartElements(scores, mean, sd));
    for (const element of stage.querySelectorAll(".fold, .chart [data-part]")) {
      const lit = element.dataset.part === chosen || element.querySelector(`[data-part="${chosen}"]`);
      element.classList.toggle("dim", chosen !== null && !lit);
    }
    selector.show(model.get("k"));
    parts.show(chosen);
    step.ariaDisabled = finished();
    status.textContent = describe(folds(), round(), mean, sd);
    explanation.textContent = chosen ? PARTS[chosen][1] : HINT;
  }

  model.on("change:k", deal);
  model.on("change:round", draw);
  deal();
  return pause;
}

export default { render };
