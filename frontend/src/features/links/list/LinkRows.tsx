import { useMediaQuery } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { useEffect, useRef } from "react";
import { useShortcuts } from "@/ui/shortcuts";
import type { Changes } from "../actions/useChanges";
import { copyLink } from "../copyLink";
import type { Link } from "../operations";
import classes from "./LinkList.module.css";
import { LinkRow } from "./LinkRow";
import { useRowsNearWindow } from "./useRowsNearWindow";
import type { Selection } from "./useSelection";

const ROW_HEIGHT = { desk: 66, phone: 84 };
const BARS_HEIGHT = 110;

type Props = {
  links: Link[];
  hasMore: boolean;
  /** Absent for someone who may not change links. */
  selection?: Selection;
  changes: Changes;
  onRowsInView: (range: [number, number]) => void;
};

/** Draws only the rows near the window, however many are loaded. */
export function LinkRows({ links, hasMore, selection, changes, onRowsInView }: Props) {
  const list = useRef<HTMLUListElement>(null);
  const height = useMediaQuery("(width < 48em)", false, { getInitialValueInEffect: false })
    ? ROW_HEIGHT.phone
    : ROW_HEIGHT.desk;
  const [first, last] = useRowsNearWindow(list, links.length, height);
  useEffect(() => onRowsInView([first, last]), [first, last, onRowsInView]);

  const navigate = useNavigate();
  const focusedIndex = () => Number(document.activeElement?.closest("li[aria-posinset]")?.ariaPosInSet) - 1;
  const focusRow = (index: number) =>
    list.current?.querySelector<HTMLElement>(`[aria-posinset="${index + 1}"] a`)?.focus();
  const move = (step: number) => () => {
    const firstInView = Math.max(
      0,
      Math.ceil((BARS_HEIGHT - (list.current?.getBoundingClientRect().top ?? 0)) / height),
    );
    focusRow(focusedIndex() >= 0 ? focusedIndex() + step : firstInView);
  };
  const onFocused = (act: (link: Link) => void) => () => {
    const link = links[focusedIndex()];
    if (link) act(link);
  };
  const remove = onFocused(({ id, status }) => {
    if (status === "DELETED") return;
    move(links.at(-1)?.id === id ? -1 : 1)();
    changes.remove([id]);
  });
  useShortcuts({
    j: move(1),
    k: move(-1),
    y: onFocused(copyLink),
    x: selection && onFocused(({ id }) => selection.toggle(id)),
    e: selection && onFocused(({ id }) => navigate({ to: "/links/$id/edit", params: { id } })),
    Delete: selection?.ids.size === 0 && remove,
    Backspace: selection?.ids.size === 0 && remove,
  });

  return (
    <>
      <ul ref={list} aria-label="Links" className={classes.rows} style={{ height: links.length * height }}>
        {links.slice(first, last + 1).map((link, offset) => (
          <LinkRow
            key={link.id}
            link={link}
            index={first + offset}
            total={hasMore ? -1 : links.length}
            height={height}
            isSelected={selection?.ids.has(link.id) ?? false}
            onToggle={selection?.toggle}
            changes={changes}
          />
        ))}
      </ul>
      {hasMore && <div className={classes.more}>Loading more…</div>}
    </>
  );
}
