import { Button, type ButtonProps } from "@mantine/core";
import { useState } from "react";
import { notifyError } from "@/ui/notify";

/** A button that shows its work, and any failure. */
export function ActionButton({ run, ...props }: ButtonProps & { run: () => Promise<unknown> }) {
  const [isBusy, setBusy] = useState(false);
  function onClick() {
    setBusy(true);
    run()
      .catch(notifyError)
      .finally(() => setBusy(false));
  }
  return <Button variant="default" loading={isBusy} onClick={onClick} {...props} />;
}
