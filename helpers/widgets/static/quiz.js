// The texts are HTML that quiz.py has already escaped.
function render({ model, el }) {
  const questions = model.get("questions");
  const firstTries = new Map();
  const tally = h("p", { className: "quiet" }, "Choose an option to see why it is right or wrong.");

  const sections = questions.map((question, number) => {
    const feedback = h("p", { className: "feedback", role: "status" });
    const buttons = question.options.map((option) =>
      h("button", { innerHTML: option.text, ariaPressed: false, onclick: () => choose(option) }),
    );

    function choose(option) {
      buttons.forEach((button, i) => (button.ariaPressed = question.options[i] === option));
      section.dataset.right = option.right;
      feedback.innerHTML = `<b>${option.right ? "✓ Right." : "✗ Not quite."}</b> ${option.feedback}`;
      if (!firstTries.has(number)) firstTries.set(number, option.right);
      const right = [...firstTries.values()].filter(Boolean).length;
      tally.textContent = `${firstTries.size} of ${questions.length} answered, ${right} right first time.`;
    }

    const legend = h("legend", { innerHTML: `${number + 1}. ${question.text}` });
    const section = h("fieldset", {}, legend, ...buttons, feedback);
    return section;
  });

  frame(el, "quiz", "Quiz", ...sections, tally);
}

export default { render };
