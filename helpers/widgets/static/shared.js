// Joined to the front of each widget's script.

/** Make an element. Children are nodes or strings, and strings stay text. */
function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Add the widget's frame to the output area. */
function frame(el, name, label, ...children) {
  const root = h("div", { className: `heldout ${name}`, role: "group", ariaLabel: label }, ...children);
  // Plain keys stop here, or JupyterLab would act on them too: "d d" deletes the cell.
  // Running and saving still reach it.
  root.addEventListener("keydown", (event) => {
    const runsCell = event.key === "Enter" && event.shiftKey;
    if (!(runsCell || event.ctrlKey || event.metaKey || event.altKey)) event.stopPropagation();
  });
  el.append(root);
  return root;
}

/** A labelled row of buttons, one of which may be pressed. `options` holds [text, value] pairs. */
function choices(label, options, choose) {
  const buttons = options.map(([text, value]) => h("button", { onclick: () => choose(value) }, text));
  const element = h(
    "div",
    { className: "choices", role: "group", ariaLabel: label },
    h("span", { className: "label" }, label),
    h("span", { className: "buttons" }, ...buttons),
  );
  const show = (chosen) =>
    buttons.forEach((button, i) => (button.ariaPressed = options[i][1] === chosen));
  return { element, show };
}

/** An entry of a colour key. */
function keyEntry(className, text, mark = "") {
  return h("span", {}, h("i", { className }, mark), text);
}

/** Change the model's values, and tell Python. */
function save(model, values) {
  for (const [name, value] of Object.entries(values)) model.set(name, value);
  model.save_changes();
}
