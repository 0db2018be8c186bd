// Makes JupyterLab's menus answer a finger.

// A menu runs the item that the pointer last moved over, and a still tap has no move. So add one.
function pointAtTappedItem(event) {
  const item = event.target.closest?.(".lm-Menu-item");
  if (!item || event.pointerType === "mouse") return;
  const { clientX, clientY } = event;
  item.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, clientX, clientY }));
  // The menu is gone when the tap's click follows, which would press whatever lay beneath it.
  event.target.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), { once: true });
}

export const touchPlugin = {
  id: "cardlib:touch",
  autoStart: true,
  // On the window, because an open menu stops the event at the document.
  activate: () => window.addEventListener("pointerdown", pointAtTappedItem, { capture: true }),
};
