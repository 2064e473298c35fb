import { Anchor, Button } from "@mantine/core";
import { Archive, ArchiveRestore, type LucideIcon, Pause, Play, Tags, Trash2, Undo2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useClient } from "urql";
import { formatCount } from "@/ui/format";
import { notifyError } from "@/ui/notify";
import { useShortcuts } from "@/ui/shortcuts";
import type { Changes } from "../actions/useChanges";
import classes from "./LinkList.module.css";
import { type ListQuery, readAllIds } from "./query";
import type { Selection } from "./useSelection";

type Props = { selection: Selection; changes: Changes; query: ListQuery; offersRest: boolean };

export function SelectionBar({ selection, changes, query, offersRest }: Props) {
  const [running, setRunning] = useState<string | null>(null);
  const rest = useRest(query, selection);
  const clear = () => selection.set([]);
  const isBusy = running !== null || rest.found !== null;

  async function run(label: string, change: (ids: string[]) => unknown, leavesList = false) {
    if (isBusy) return;
    setRunning(label);
    await change([...selection.ids]);
    setRunning(null);
    if (leavesList) clear();
  }

  const button = (
    label: string,
    Icon: LucideIcon,
    change: (ids: string[]) => unknown,
    leavesList = false,
  ) => (
    <Button
      variant="subtle"
      color={Icon === Trash2 ? "red" : "gray"}
      px="xs"
      className={classes.tool}
      aria-label={label}
      leftSection={<Icon size={16} />}
      loading={running === label}
      onClick={() => run(label, change, leavesList)}
    >
      {label}
    </Button>
  );

  const isBin = query.filter.status === "DELETED";
  const remove = () => run("Delete", changes.remove, true);
  useShortcuts({ Escape: clear, Delete: !isBin && remove, Backspace: !isBin && remove });

  return (
    <>
      <div role="status" className={classes.count}>
        <span>{formatCount(rest.found ?? selection.ids.size)} selected</span>
        {offersRest && rest.found === null && rest.all !== selection.ids.size && (
          <Anchor component="button" size="sm" ta="start" onClick={rest.select}>
            Select the rest
          </Anchor>
        )}
      </div>
      {isBin ? (
        <>
          {button("Restore", Undo2, changes.restore, true)}
          {button("Erase", Trash2, (ids) => changes.ask({ kind: "erase", ids, onDone: clear }))}
        </>
      ) : (
        <>
          {button("Tag", Tags, (ids) => changes.ask({ kind: "tag", ids }))}
          {button("Pause", Pause, changes.pause)}
          {button("Resume", Play, changes.resume)}
          {query.filter.archived
            ? button("Unarchive", ArchiveRestore, changes.unarchive, true)
            : button("Archive", Archive, changes.archive, true)}
          {button("Delete", Trash2, changes.remove, true)}
        </>
      )}
    </>
  );
}

/** Extends the selection to the matches that are not loaded. `found` counts up meanwhile. */
function useRest(query: ListQuery, selection: Selection) {
  const client = useClient();
  const [found, setFound] = useState<number | null>(null);
  const [all, setAll] = useState<number | null>(null);
  const reading = useRef<AbortController>(null);
  useEffect(() => () => reading.current?.abort(), []);

  async function select() {
    reading.current = new AbortController();
    const { signal } = reading.current;
    setFound(selection.ids.size);
    try {
      const ids = await readAllIds(client, query, signal, setFound);
      selection.set(ids);
      setAll(ids.length);
    } catch (error) {
      if (!signal.aborted) notifyError(error);
    }
    setFound(null);
  }

  return { found, all, select };
}
