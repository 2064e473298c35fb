import { type FocusEvent, type KeyboardEvent, type PointerEvent, useRef, useState } from "react";

/** Which of a chart's points is being read, and which are being picked, by mouse, finger or keyboard. */
export function useCursor(count: number, onPick?: (first: number, last: number) => void) {
  const [cursor, setCursor] = useState<number | null>(null);
  const [anchor, setAnchor] = useState<number | null>(null);
  const isSecondTap = useRef(false);
  const clamp = (at: number) => Math.max(0, Math.min(at, count - 1));
  const index = cursor === null ? null : clamp(cursor);
  const span =
    index === null ? null : ([Math.min(anchor ?? index, index), Math.max(anchor ?? index, index)] as const);

  function under({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * count));
  }

  function leave() {
    setCursor(null);
    setAnchor(null);
  }

  function pick() {
    if (!span || !onPick) return;
    onPick(...span);
    leave();
  }

  const handlers = {
    onPointerMove: (event: PointerEvent) => setCursor(under(event)),
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      // A finger cannot hover, so its first tap only reads.
      isSecondTap.current = under(event) === index;
      setCursor(under(event));
      if (event.pointerType === "touch" || !onPick) return;
      setAnchor(under(event));
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerUp(event: PointerEvent) {
      if (event.pointerType === "touch" ? isSecondTap.current : anchor !== null) pick();
    },
    onPointerLeave: (event: PointerEvent) => event.pointerType !== "touch" && leave(),
    onPointerCancel: leave,
    onFocus: (event: FocusEvent) => event.target.matches(":focus-visible") && setCursor(count - 1),
    onBlur: leave,
    onKeyDown(event: KeyboardEvent) {
      if (event.altKey || event.metaKey || event.ctrlKey) return;
      const now = index ?? count - 1;
      const next = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: count - 1 }[event.key];
      if (event.key === "Enter") pick();
      if (next === undefined) return;
      event.preventDefault();
      setAnchor(event.shiftKey ? (anchor ?? now) : null);
      setCursor(clamp(next));
    },
  };
  return { index, span, handlers };
}
