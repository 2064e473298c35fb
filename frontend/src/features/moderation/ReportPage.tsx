import { Button, NativeSelect, Stack, Textarea, TextInput } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import { adminUrl } from "@/api/urls";
import { AuthLayout } from "@/features/auth/AuthLayout";
import { FormError } from "@/ui/FormError";
import { useApiForm } from "@/ui/useApiForm";
import { AbuseReportCreate, REASONS } from "./operations";

const OPTIONS = Object.entries(REASONS).map(([value, label]) => ({ value, label }));

export function ReportPage() {
  const [, report] = useMutation(AbuseReportCreate);
  const [isSent, setSent] = useState(false);
  const form = useApiForm({
    initialValues: {
      url: suspectedLink(),
      reason: "PHISHING" as keyof typeof REASONS,
      details: "",
    },
    send: (input) => report({ input }),
    onSuccess: () => setSent(true),
  });

  if (isSent)
    return <AuthLayout title="Thank you" description="This server's admins will review the link." />;
  return (
    <AuthLayout
      title="Report a link"
      description="Tell this server's admins about a short link that does harm."
    >
      <form onSubmit={form.submit}>
        <Stack>
          <TextInput
            label="Short link"
            inputMode="url"
            autoCapitalize="none"
            required
            {...form.field("url")}
          />
          <NativeSelect label="What is wrong" data={OPTIONS} {...form.field("reason")} />
          <Textarea
            label="Details (optional)"
            description="Add your email if you would like an answer."
            rows={4}
            maxLength={2000}
            {...form.field("details")}
          />
          <FormError message={form.error} />
          <Button type="submit" mt="xs" loading={form.isSending}>
            Send the report
          </Button>
        </Stack>
      </form>
    </AuthLayout>
  );
}

/** From the address, or else the preview or password page that the visitor has come from. */
function suspectedLink(): string {
  const [from = ""] = document.referrer.split("?");
  const isVisitorPage = from.startsWith(adminUrl.origin) && /\+$|\/unlock\//.test(from);
  return new URLSearchParams(location.search).get("url") ?? (isVisitorPage ? from : "");
}
