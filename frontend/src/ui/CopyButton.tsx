import { ActionIcon, Tooltip } from "@mantine/core";
import { useTimeout } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { copyText } from "./clipboard";
import { notifyError } from "./notify";

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [isCopied, setCopied] = useState(false);
  const reset = useTimeout(() => setCopied(false), 1500);

  async function copy() {
    if (!(await copyText(text)))
      return notifyError(new Error("The browser refused to copy. Select the text and copy it."));
    setCopied(true);
    reset.start();
  }

  return (
    <Tooltip label={isCopied ? "Copied" : "Copy"} opened={isCopied || undefined}>
      <ActionIcon
        aria-label={isCopied ? "Copied" : label}
        color={isCopied ? "accent" : "gray"}
        size="md"
        onClick={copy}
      >
        {isCopied ? <Check size={15} /> : <Copy size={15} />}
      </ActionIcon>
    </Tooltip>
  );
}
