import { Button, Group } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useMutation } from "urql";
import { Facts } from "@/ui/Facts";
import { FormDialog } from "@/ui/FormDialog";
import { Section } from "@/ui/Page";
import { UrlInput } from "@/ui/UrlInput";
import { useApiForm } from "@/ui/useApiForm";
import { type Domain, DomainUpdate, touchesDomains } from "./operations";

type Props = { domain: Domain; mayChange: boolean; facts?: Record<string, ReactNode>; children?: ReactNode };

/** `children` are more buttons. */
export function DomainCard({ domain, mayChange, facts, children }: Props) {
  const [isEditing, setEditing] = useState(false);
  return (
    <Section
      title={domain.host}
      description={domain.isDefault && "The default domain. Every workspace has it."}
      actions={
        <Group gap="xs">
          {mayChange && (
            <Button variant="default" size="xs" onClick={() => setEditing(true)}>
              Redirects
            </Button>
          )}
          {children}
        </Group>
      }
    >
      <Facts
        facts={{
          "Links begin with": domain.prefix,
          "Bare address": domain.rootUrl ?? <span className="dimmed">Leads to this app</span>,
          "Unknown aliases": domain.notFoundUrl ?? <span className="dimmed">Get a “not found” page</span>,
          ...facts,
        }}
      />
      {isEditing && <RedirectsDialog domain={domain} onClose={() => setEditing(false)} />}
    </Section>
  );
}

function RedirectsDialog({ domain, onClose }: { domain: Domain; onClose: () => void }) {
  const [, update] = useMutation(DomainUpdate);
  const form = useApiForm({
    initialValues: { rootUrl: domain.rootUrl ?? "", notFoundUrl: domain.notFoundUrl ?? "" },
    send: (input) => update({ id: domain.id, input }, touchesDomains),
    onSuccess: onClose,
  });
  return (
    <FormDialog title={`Redirects of ${domain.host}`} action="Save" form={form} onClose={onClose}>
      <UrlInput
        label="Bare address"
        description={`Where ${domain.prefix} leads. If empty, to this app.`}
        data-autofocus
        {...form.field("rootUrl")}
      />
      <UrlInput
        label="Unknown aliases"
        description="Where a mistyped link leads. If empty, to a “not found” page."
        {...form.field("notFoundUrl")}
      />
    </FormDialog>
  );
}
