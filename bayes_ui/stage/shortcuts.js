// Where the browser acts on Streamlit's buttons: saving the figure, and the keys that step through a lesson.

const STEPS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

export function listen(currentStage) {
  addEventListener("click", async ({ target }) => {
    const kind = ["png", "svg"].find((kind) => target.closest(`.st-key-save-${kind} button`));
    if (!kind) return;
    const { screen, data } = currentStage();
    (await import("./picture.js")).savePicture(screen.frame.plots, `Data: ${data.about}`, `priorlab-${data.view}`, kind);
  });
  const step = (event) => {
    const button = document.querySelector(`.st-key-${STEPS[event.key]} button`);
    // Arrows belong to the control that has the focus. A clicker's Page Up and Page Down always step.
    const taken = event.key?.startsWith("Arrow") && event.target.closest("input, select, [role=tab], .handle, .scroller");
    if (!button || taken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    currentStage().release();
    button.click();
  };
  addEventListener("keydown", step, true);
}
