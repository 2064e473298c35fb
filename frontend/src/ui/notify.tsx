import { Button, Group } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { describeError } from "@/api/errors";
import { useShortcuts } from "./shortcuts";

const common = {
  withBorder: true,
  closeButtonProps: { "aria-label": "Dismiss" },
  style: { overflowWrap: "anywhere" },
} as const;
let undoable: string | undefined;

export function notify(message: string): void {
  notifications.show({ ...common, message, role: "status" });
}

export function notifyError(error: unknown): void {
  notifications.show({ ...common, message: describeError(error), color: "red", autoClose: 8000 });
}

/** Only the latest change can be undone, so that its key is never in doubt. */
export function notifyWithUndo(text: string, undo: () => Promise<unknown>): void {
  if (undoable) notifications.hide(undoable);
  const onUndo = () => {
    if (undoable !== id) return;
    undoable = undefined;
    notifications.hide(id);
    undo().catch(notifyError);
  };
  const message = <Undo text={text} onUndo={onUndo} />;
  const id = notifications.show({ ...common, message, role: "status", autoClose: 10_000 });
  undoable = id;
}

function Undo({ text, onUndo }: { text: string; onUndo: () => void }) {
  useShortcuts({ z: onUndo });
  return (
    <Group justify="space-between" wrap="nowrap">
      {text}
      <Button variant="light" size="compact-sm" flex="none" aria-keyshortcuts="z" onClick={onUndo}>
        Undo
      </Button>
    </Group>
  );
}
