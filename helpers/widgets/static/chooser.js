function render({ model, el }) {
  const rows = model.get("questions").map(([key, text, options]) => ({
    key,
    ...choices(text, options, (value) =>
      save(model, { answers: { ...model.get("answers"), [key]: value } }),
    ),
  }));
  const result = h("div", { className: "panel", role: "status" });
  frame(el, "chooser", "Strategy chooser", ...rows.map((row) => row.element), result);

  function draw() {
    for (const row of rows) row.show(model.get("answers")[row.key]);
    const { name, code, reasons } = model.get("design");
    result.replaceChildren(
      h("strong", {}, name),
      h("ul", {}, ...reasons.map((reason) => h("li", {}, reason))),
      h("pre", { tabIndex: 0 }, code),
    );
  }

  model.on("change:answers", draw);
  model.on("change:design", draw);
  draw();
}

export default { render };
