import { Button, Stack, TextInput, type TextInputProps } from "@mantine/core";
import { useMutation } from "urql";
import type { SessionPayload } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { useApiForm } from "@/ui/useApiForm";
import { SessionVerify } from "./operations";

type Props = { challenge: string; onSignedIn: (session: SessionPayload) => void; onBack: () => void };

export function CodeForm({ challenge, onSignedIn, onBack }: Props) {
  const [, verify] = useMutation(SessionVerify);
  const form = useApiForm({
    initialValues: { code: "" },
    send: ({ code }) => verify({ input: { challenge, code } }),
    onSuccess: onSignedIn,
  });
  return (
    <form onSubmit={form.submit}>
      <Stack>
        <CodeField autoFocus {...form.field("code")} />
        <FormError message={form.error} />
        <Button type="submit" mt="xs" loading={form.isSending}>
          Continue
        </Button>
        <Button variant="default" onClick={onBack}>
          Back
        </Button>
      </Stack>
    </form>
  );
}

export function CodeField(props: TextInputProps) {
  return (
    <TextInput
      label="Code"
      description="From your authenticator app, or one of your recovery codes."
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      required
      {...props}
    />
  );
}
