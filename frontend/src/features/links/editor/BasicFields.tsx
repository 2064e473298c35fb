import { Button, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { CircleCheck } from "lucide-react";
import { useQuery } from "urql";
import { shortenForDisplay } from "@/ui/format";
import { notify } from "@/ui/notify";
import { UrlInput, verbatim } from "@/ui/UrlInput";
import { DomainChoices, type FullLink } from "../operations";
import { TagsField } from "../TagsField";
import classes from "./Editor.module.css";
import { SlugProblem } from "./operations";
import type { DestinationPage } from "./usePage";
import type { Form } from "./values";

type Props = { form: Form; link?: FullLink };

export function BasicFields({ form, link, page }: Props & { page: DestinationPage }) {
  async function fetchTitle() {
    const card = await page.fetch();
    if (card?.title) form.setFieldValue("title", card.title);
    else if (card) notify("That page has no title.");
  }

  return (
    <>
      <UrlInput
        label="Destination"
        size="md"
        labelProps={{ fz: "sm" }}
        description={form.values.variants.length > 0 && "The split below takes its place for visitors."}
        autoFocus
        required
        {...form.getInputProps("destination")}
      />
      <AliasFields form={form} link={link} />
      <div className={classes.pair}>
        <TextInput
          label="Title"
          placeholder="Optional"
          autoComplete="off"
          rightSectionWidth={60}
          rightSection={
            <Button
              variant="subtle"
              size="compact-xs"
              aria-label="Fetch the page's title"
              onClick={fetchTitle}
              {...page.button}
            >
              Fetch
            </Button>
          }
          {...form.getInputProps("title")}
        />
        <TagsField
          label="Tags"
          placeholder={form.values.tags.length ? undefined : "Optional"}
          {...form.getInputProps("tags")}
        />
      </div>
    </>
  );
}

function AliasFields({ form, link }: Props) {
  const domains = useQuery({ query: DomainChoices })[0].data?.domains ?? [];
  const choices = domains.map(({ host, prefix }) => ({ value: host, label: shortenForDisplay(prefix) }));
  // A link keeps a domain that its workspace has since lost.
  const kept = link?.domain ?? form.values.domain;
  if (kept && !domains.some(({ host }) => host === kept)) choices.push({ value: kept, label: kept });

  const { domain } = form.values;
  const typed = form.values.slug.trim();
  const [slug] = useDebouncedValue(typed, 200);
  const isNew = typed !== "" && (typed !== link?.slug || domain !== link.domain);
  const [{ data, fetching }] = useQuery({
    query: SlugProblem,
    variables: { slug, domain: domain || null, linkId: link?.id },
    requestPolicy: "network-only",
    pause: !isNew || !slug,
  });
  const answer = isNew && slug === typed && !fetching ? data : undefined;
  const isFree = answer?.slugProblem === null && !form.errors.slug;
  const hint = link
    ? "After a change, the old short link keeps working."
    : "Leave it empty for a short code.";

  return (
    <div className={classes.pair}>
      <NativeSelect label="Domain" data={choices} {...form.getInputProps("domain")} />
      <TextInput
        label="Alias"
        placeholder={link ? undefined : "Optional"}
        leftSection="/"
        leftSectionWidth={24}
        rightSection={
          isFree && (
            <CircleCheck size={16} role="img" aria-label="Available" color="var(--mantine-color-anchor)" />
          )
        }
        {...verbatim}
        {...form.getInputProps("slug")}
        description={
          !(form.errors.slug || answer?.slugProblem) && (isFree && !link ? "This one is free." : hint)
        }
        error={form.errors.slug ?? answer?.slugProblem?.message}
        errorProps={{ role: "alert" }}
      />
    </div>
  );
}
