import { Button, Paper, Stack, Text, TextInput } from "@mantine/core";
import { CircleCheck, Link2 } from "lucide-react";
import { useRef, useState } from "react";
import { useMutation } from "urql";
import { CopyButton } from "@/ui/CopyButton";
import { copyText } from "@/ui/clipboard";
import { FormError } from "@/ui/FormError";
import { useApiForm } from "@/ui/useApiForm";
import classes from "./CreateLinkForm.module.css";
import { LinkCreate } from "./operations";

const verbatim = { autoComplete: "off", autoCapitalize: "none", spellCheck: false, size: "md" };

export function CreateLinkForm({ onCreated }: { onCreated: () => void }) {
  const [, create] = useMutation(LinkCreate);
  const [created, setCreated] = useState<{ url: string; isCopied: boolean } | null>(null);
  const destinationInput = useRef<HTMLInputElement>(null);
  const form = useApiForm({
    initialValues: { destination: "", slug: "" },
    send: ({ destination, slug }) => {
      setCreated(null);
      return create({ input: { destination: destination.trim(), slug: slug.trim() || null } });
    },
    onSuccess: async ({ link }) => {
      if (!link) return;
      form.reset();
      destinationInput.current?.focus();
      setCreated({ url: link.shortUrl, isCopied: await copyText(link.shortUrl) });
      onCreated();
    },
  });

  return (
    <Paper component="form" aria-label="New link" withBorder p="md" onSubmit={form.submit}>
      <Stack gap="sm">
        <div className={classes.fields}>
          <TextInput
            ref={destinationInput}
            aria-label="Long URL"
            placeholder="Paste a long URL"
            leftSection={<Link2 size={18} />}
            inputMode="url"
            autoFocus
            required
            {...verbatim}
            {...form.field("destination")}
          />
          <TextInput
            aria-label="Alias"
            placeholder="Alias (optional)"
            {...verbatim}
            {...form.field("slug")}
          />
          <Button type="submit" size="md" loading={form.isSending}>
            Shorten
          </Button>
        </div>
        <FormError message={form.error} />
        <div role="status" className={classes.result}>
          {created ? (
            <>
              <CircleCheck size={18} color="var(--mantine-color-anchor)" />
              <Text size="sm" miw={0}>
                {created.isCopied ? "Copied" : "Created"} <strong>{created.url}</strong>
              </Text>
              <CopyButton text={created.url} label="Copy the new link" />
            </>
          ) : (
            <Text size="sm" c="dimmed">
              Press Enter, and the short link is on your clipboard.
            </Text>
          )}
        </div>
      </Stack>
    </Paper>
  );
}
