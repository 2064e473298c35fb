import { useWindowEvent } from "@mantine/hooks";
import { type RefObject, useLayoutEffect, useState } from "react";

const SPARE_ROWS = 8;

/** The first and last row to draw. Rows have one height, so this costs the same however many there are. */
export function useRowsNearWindow(list: RefObject<HTMLElement | null>, count: number, height: number) {
  const [first, setFirst] = useState(0);
  const [last, setLast] = useState(0);

  function measure() {
    const top = list.current?.getBoundingClientRect().top ?? 0;
    const clamp = (row: number) => Math.max(0, Math.min(row, count - 1));
    setFirst(clamp(Math.floor(-top / height) - SPARE_ROWS));
    setLast(clamp(Math.ceil((innerHeight - top) / height) + SPARE_ROWS));
  }

  useLayoutEffect(measure);
  useWindowEvent("scroll", measure, { passive: true });
  useWindowEvent("resize", measure);
  return [first, last] as const;
}
