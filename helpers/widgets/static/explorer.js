function strip(name, cells, counts = ["", "", ""]) {
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name),
    h("td", {}, h("div", { className: "cells", ariaHidden: true }, ...cells)),
    ...counts.map((count) => h("td", { className: "count" }, count)),
  );
}

function verdicts(splits) {
  const shares = splits.map((split) => Math.round((100 * split.rare) / split.test.length));
  const [least, most] = [Math.min(...shares), Math.max(...shares)];
  const range = least === most ? `${least}%` : `${least}% to ${most}%`;
  const whole = splits.every((split) => split.shared_groups === 0);
  const forward = splits.every((split) => split.later_rows === 0);
  return [
    [most - least <= 15, "Classes", `the rare class is ${range} of each held-out fold.`],
    [whole, "Groups", whole ? "none is ever on both sides." : "some are on both sides of a split."],
    [forward, "Time", forward ? "it trains only on the past." : "it trains on rows from the future."],
  ];
}

function render({ model, el }) {
  const views = model.get("views");
  const { classes, groups } = model.get("table");
  const splitter = choices(
    "Splitter",
    Object.keys(views).map((name) => [name, name]),
    (name) => save(model, { splitter: name }),
  );
  const folds = choices(
    "Splits",
    Object.keys(views.KFold).map((k) => [k, Number(k)]),
    (k) => save(model, { k }),
  );
  const headings = ["", "rows, from earliest to latest →", "rare rows held out", "groups on both sides", "future rows in train"];
  const body = h("tbody");
  const summary = h("div", { className: "panel", role: "status" });
  frame(
    el,
    "explorer",
    "Splitter explorer",
    splitter.element,
    folds.element,
    h("table", {}, h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", {}, text)))), body),
    h(
      "div",
      { className: "key" },
      keyEntry("train", "train"),
      keyEntry("validation", "validation"),
      keyEntry("unused", "unused"),
      keyEntry("", "rare class", "●"),
    ),
    summary,
  );

  function draw() {
    splitter.show(model.get("splitter"));
    folds.show(model.get("k"));
    const { code, splits } = views[model.get("splitter")][model.get("k")];
    const splitStrips = splits.map((split, number) => {
      const role = (row) =>
        split.test.includes(row) ? "validation" : split.train.includes(row) ? "train" : "unused";
      const cells = classes.map((_, row) => h("i", { className: role(row) }));
      const counts = [`${split.rare} of ${split.test.length}`, split.shared_groups, split.later_rows];
      return strip(`split ${number + 1}`, cells, counts);
    });
    const groupCells = [...new Set(groups)].map((name) => {
      const size = groups.filter((group) => group === name).length;
      return h("i", { className: "group", style: `grid-column: span ${size}` }, name);
    });
    body.replaceChildren(
      ...splitStrips,
      strip("class", classes.map((rare) => h("i", {}, rare ? "●" : "·"))),
      strip("group", groupCells),
    );
    summary.replaceChildren(
      h("code", {}, code),
      ...verdicts(splits).map(([kept, topic, text]) =>
        h("p", {}, h("b", {}, `${kept ? "✓" : "✗"} ${topic}: `), text),
      ),
    );
  }

  model.on("change:splitter", draw);
  model.on("change:k", draw);
  draw();
}

export default { render };
