import { Anchor, Button, Checkbox, NativeSelect, Textarea, TextInput } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useNavigate } from "@tanstack/react-router";
import { CircleCheck, Link2 } from "lucide-react";
import { type KeyboardEvent, type SyntheticEvent, useRef, useState } from "react";
import { useClient } from "urql";
import { CopyButton } from "@/ui/CopyButton";
import { formatCount } from "@/ui/format";
import { verbatim } from "@/ui/UrlInput";
import { linesOf } from "./pasted";
import classes from "./QuickCreate.module.css";
import { type Shortened, shortenAndCopy } from "./shorten";
import { usePreferredDomain } from "./usePreferredDomain";

const REASONS_SHOWN = 5;

type Props = { initialText?: string; onCreated: (result: Shortened) => void; onLeave?: () => void };

/** One URL or many, to short links on the clipboard. Refused lines stay in the field, to be mended. */
export function QuickCreate({ initialText = "", onCreated, onLeave }: Props) {
  const client = useClient();
  const navigate = useNavigate();
  const { domains, domain, prefer } = usePreferredDomain();
  const [reuse, setReuse] = useLocalStorage({ key: "waypost-reuse", defaultValue: false });
  const [text, setText] = useState(initialText);
  const [alias, setAlias] = useState("");
  const [isSending, setSending] = useState(false);
  const [result, setResult] = useState<Shortened | null>(null);
  const urlField = useRef<HTMLTextAreaElement>(null);
  const aliasField = useRef<HTMLInputElement>(null);
  const lines = linesOf(text);
  const isMany = lines.length > 1;

  async function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (isSending || lines.length === 0) return urlField.current?.focus();
    setSending(true);
    setResult(null);
    const slug = isMany ? undefined : alias.trim() || undefined;
    const made = await shortenAndCopy(client, lines, { slug, domain, reuse });
    setSending(false);
    setResult(made);
    (made.refused[0]?.field === "slug" ? aliasField : urlField).current?.focus();
    if (!made.text) return;
    setText(made.refused.map(({ row }) => row).join("\n"));
    setAlias("");
    onCreated(made);
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key === "Enter" && !event.shiftKey && !event.nativeEvent.isComposing) submit(event);
    if (event.key === "Escape" && !onLeave) event.currentTarget.blur();
  }

  function openEditor() {
    navigate({ to: "/links/new", search: { url: lines[0], alias: alias.trim() || undefined } });
    onLeave?.();
  }

  const aliasError = result?.refused.find(({ field }) => field === "slug")?.message;
  return (
    <form aria-label="Shorten" className={classes.form} onSubmit={submit}>
      <div className={classes.fields}>
        <Textarea
          ref={urlField}
          classNames={{ root: classes.url, input: classes.urlInput, section: classes.urlIcon }}
          aria-label="Long URL"
          placeholder="Paste a long URL, or many"
          leftSection={<Link2 size={18} />}
          inputMode="url"
          enterKeyHint="go"
          wrap="off"
          rows={Math.min(text.trimEnd().split("\n").length, 8)}
          data-quick-create
          data-autofocus
          autoFocus={initialText !== ""}
          readOnly={isSending}
          value={text}
          error={result && !aliasError && reasons(result)}
          onChange={(event) => setText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          size="md"
          {...verbatim}
        />
        {domains.length > 1 && (
          <NativeSelect
            className={classes.domain}
            aria-label="Domain"
            size="md"
            data={domains.map(({ host }) => host)}
            value={domain}
            onChange={(event) => prefer(event.currentTarget.value)}
          />
        )}
        {!isMany && (
          <TextInput
            ref={aliasField}
            className={classes.alias}
            aria-label="Alias"
            placeholder="Alias (optional)"
            value={alias}
            error={aliasError}
            onChange={(event) => setAlias(event.currentTarget.value)}
            size="md"
            {...verbatim}
          />
        )}
        <Button type="submit" size="md" loading={isSending}>
          {isMany ? `Shorten ${formatCount(lines.length)}` : "Shorten"}
        </Button>
      </div>
      <div className={classes.footer}>
        <div role="status" className={classes.result}>
          {result?.text ? (
            <>
              <CircleCheck size={16} color="var(--mantine-color-anchor)" />
              <strong>{result.message}</strong>
              <CopyButton text={result.text} label="Copy the new link" />
            </>
          ) : (
            <span className={classes.hint}>Press Enter, and the short link is on your clipboard.</span>
          )}
        </div>
        <Checkbox
          size="xs"
          label="Reuse a link to the same URL"
          classNames={{ label: classes.option }}
          checked={reuse}
          onChange={(event) => setReuse(event.currentTarget.checked)}
        />
        {!isMany && (
          <Anchor component="button" type="button" size="sm" onClick={openEditor}>
            More options
          </Anchor>
        )}
      </div>
    </form>
  );
}

function reasons({ text, refused }: Shortened): string {
  if (!text && refused.length === 1) return refused[0]?.message ?? "";
  const shown = refused.slice(0, REASONS_SHOWN).map(({ message }, index) => `Line ${index + 1}: ${message}`);
  const rest = refused.length - shown.length;
  return [...shown, ...(rest ? [`And ${formatCount(rest)} more.`] : [])].join("\n");
}
