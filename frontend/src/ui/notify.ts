import { notifications } from "@mantine/notifications";
import { describeError } from "@/api/errors";

const common = { withBorder: true, closeButtonProps: { "aria-label": "Dismiss" } };

export function notify(message: string): void {
  notifications.show({ ...common, message, role: "status" });
}

export function notifyError(error: unknown): void {
  notifications.show({ ...common, message: describeError(error), color: "red", autoClose: 8000 });
}
