import { Button, Switch, Textarea, TextInput } from "@mantine/core";
import { Forward, Image, Megaphone, StickyNote } from "lucide-react";
import { Disclosure } from "@/ui/Disclosure";
import { UrlInput, verbatim } from "@/ui/UrlInput";
import classes from "./Editor.module.css";
import type { DestinationPage } from "./usePage";
import { readUtm, UTM_FIELDS, type UtmField, writeUtm } from "./utm";
import { type Form, hasError } from "./values";

const UTM_NAMES = Object.keys(UTM_FIELDS) as UtmField[];

/** These fields are a view of the destination, which changes as they are typed in. */
export function UtmOption({ form }: { form: Form }) {
  const { destination } = form.values;
  const summary = UTM_NAMES.map((name) => readUtm(destination, name))
    .filter(Boolean)
    .join(" · ");
  return (
    <Disclosure icon={Megaphone} title="UTM" summary={summary} hint="Name the campaign in the destination">
      <div className={classes.pair}>
        {UTM_NAMES.map((name) => (
          <TextInput
            key={name}
            label={name.replace(/^./, (letter) => letter.toUpperCase())}
            placeholder={destination ? UTM_FIELDS[name] : "Enter a destination first"}
            disabled={!destination}
            value={readUtm(destination, name)}
            onChange={(event) =>
              form.setFieldValue("destination", writeUtm(destination.trim(), name, event.currentTarget.value))
            }
            {...verbatim}
          />
        ))}
      </div>
    </Disclosure>
  );
}

export function CardOption({ form, page }: { form: Form; page: DestinationPage }) {
  const { title, description, imageUrl } = form.values.card;
  async function fill() {
    const card = await page.fetch();
    if (!card) return;
    form.setFieldValue("card", (typed) => ({
      title: typed.title || (card.title ?? ""),
      description: typed.description || (card.description ?? ""),
      imageUrl: typed.imageUrl || (card.imageUrl ?? ""),
    }));
  }
  return (
    <Disclosure
      icon={Image}
      title="Social card"
      summary={title || description || imageUrl}
      hint="Choose what chats and feeds show"
      hasError={hasError(form, "card")}
    >
      <TextInput label="Card title" {...form.getInputProps("card.title")} />
      <Textarea label="Card description" rows={2} {...form.getInputProps("card.description")} />
      <UrlInput
        label="Picture URL"
        placeholder="https://example.com/cover.png"
        {...form.getInputProps("card.imageUrl")}
      />
      <Button variant="default" size="xs" w="fit-content" onClick={fill} {...page.button}>
        Fill the gaps from the destination
      </Button>
    </Disclosure>
  );
}

export function ForwardingOption({ form }: { form: Form }) {
  const { forwardQuery, forwardPath } = form.values;
  const slug = form.values.slug.trim() || "alias";
  const parts = [forwardQuery && "the query", forwardPath && "extra path"].filter(Boolean);
  return (
    <Disclosure
      icon={Forward}
      title="Forwarding"
      summary={parts.length > 0 && `Passes on ${parts.join(" and ")}`}
      hint="Pass on what follows the alias"
      hasError={hasError(form, "forwardQuery", "forwardPath")}
    >
      <Switch
        label="Forward the query"
        description={`/${slug}?ref=mail adds ref=mail to the destination.`}
        {...form.getInputProps("forwardQuery", { type: "checkbox" })}
      />
      <Switch
        label="Forward extra path"
        description={`/${slug}/pricing adds /pricing to the destination.`}
        {...form.getInputProps("forwardPath", { type: "checkbox" })}
      />
    </Disclosure>
  );
}

export function NotesOption({ form }: { form: Form }) {
  return (
    <Disclosure
      icon={StickyNote}
      title="Notes"
      summary={form.values.notes.trim()}
      hint="For your workspace's eyes only"
      hasError={hasError(form, "notes")}
    >
      <Textarea aria-label="Notes" rows={4} resize="vertical" {...form.getInputProps("notes")} />
    </Disclosure>
  );
}
