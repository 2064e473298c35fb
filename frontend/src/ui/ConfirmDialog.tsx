import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { OperationResult } from "urql";
import type { UserError } from "@/api/errors";
import { FormDialog } from "./FormDialog";
import { useApiForm } from "./useApiForm";

type Props<Payload> = {
  title: string;
  action: string;
  isDestructive?: boolean;
  send: () => PromiseLike<Pick<OperationResult<{ payload: Payload }>, "data" | "error">>;
  /** In place of closing. */
  onSuccess?: (payload: Payload) => void | Promise<void>;
  onClose: () => void;
  children: ReactNode;
};

/** Says what a mutation will do, and sends it once that is agreed to. */
export function ConfirmDialog<Payload extends { userErrors: readonly UserError[] }>(props: Props<Payload>) {
  const { title, action, isDestructive = true, send, onSuccess, onClose, children } = props;
  const form = useApiForm({ initialValues: {}, send, onSuccess: onSuccess ?? onClose });
  return (
    <FormDialog title={title} action={action} isDestructive={isDestructive} form={form} onClose={onClose}>
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        {children}
      </Text>
    </FormDialog>
  );
}
