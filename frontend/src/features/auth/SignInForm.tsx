import { Anchor, Button, PasswordInput, Stack } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useMutation } from "urql";
import { startSession } from "@/api/session";
import { EmailInput } from "@/ui/EmailInput";
import { FormError } from "@/ui/FormError";
import { useApiForm } from "@/ui/useApiForm";
import { CodeForm } from "./CodeForm";
import { SessionCreate } from "./operations";
import { SingleSignOnButton } from "./SingleSignOnButton";

export function SignInForm({ email = "" }: { email?: string }) {
  const [, create] = useMutation(SessionCreate);
  const [challenge, setChallenge] = useState<string | null>(null);
  const form = useApiForm({
    initialValues: { email, password: "" },
    send: (input) => create({ input }),
    onSuccess: (session) => (session.challenge ? setChallenge(session.challenge) : startSession(session)),
  });

  if (challenge)
    return <CodeForm challenge={challenge} onSignedIn={startSession} onBack={() => setChallenge(null)} />;
  return (
    <form onSubmit={form.submit}>
      <Stack>
        <EmailInput autoComplete="username" autoFocus={!email} {...form.field("email")} />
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
        <SingleSignOnButton />
        <Anchor component={Link} to="/forgot" size="sm" ta="center">
          Forgot your password?
        </Anchor>
      </Stack>
    </form>
  );
}
