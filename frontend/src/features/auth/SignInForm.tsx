import { Button, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useMutation } from "urql";
import { graphql } from "@/api/graphql";
import { SessionFields, startSession } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { useApiForm } from "@/ui/useApiForm";

const SessionCreate = graphql(
  `mutation SessionCreate($input: SessionCreateInput!) {
    payload: sessionCreate(input: $input) { ...SessionFields }
  }`,
  [SessionFields],
);

export function SignInForm({ email = "" }: { email?: string }) {
  const [, create] = useMutation(SessionCreate);
  const form = useApiForm({
    initialValues: { email, password: "" },
    send: (input) => create({ input }),
    onSuccess: startSession,
  });
  return (
    <form onSubmit={form.submit}>
      <Stack>
        <TextInput
          label="Email"
          inputMode="email"
          autoCapitalize="none"
          autoComplete="username"
          autoFocus={!email}
          required
          {...form.field("email")}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          data-autofocus
          required
          {...form.field("password")}
        />
        <FormError message={form.error} />
        <Button type="submit" mt="xs" loading={form.isSending}>
          Sign in
        </Button>
      </Stack>
    </form>
  );
}
