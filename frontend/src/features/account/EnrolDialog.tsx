import { Anchor, PasswordInput, Text } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import type { ResultOf } from "@/api/graphql";
import { CodeField } from "@/features/auth/CodeForm";
import { FormDialog } from "@/ui/FormDialog";
import { Snippet } from "@/ui/Snippet";
import { useApiForm } from "@/ui/useApiForm";
import { TwoFactorBegin, TwoFactorEnable } from "./operations";

type Props = {
  hasPassword: boolean;
  onEnabled: (payload: { recoveryCodes: string[] | null }) => void;
  onClose: () => void;
};

export function EnrolDialog({ hasPassword, onEnabled, onClose }: Props) {
  const [, begin] = useMutation(TwoFactorBegin);
  const [, enable] = useMutation(TwoFactorEnable);
  const [begun, setBegun] = useState<ResultOf<typeof TwoFactorBegin>["payload"] | null>(null);
  const first = useApiForm({
    initialValues: { password: "" },
    send: (values) => begin(values),
    onSuccess: (payload) => setBegun(payload),
  });
  const second = useApiForm({
    initialValues: { code: "" },
    send: ({ code }) => enable({ enrolment: begun?.enrolment ?? "", code }),
    onSuccess: (payload) => onEnabled(payload),
  });

  if (!begun) {
    return (
      <FormDialog title="Set up two-factor sign-in" action="Continue" form={first} onClose={onClose}>
        <Text size="sm">Have an authenticator app at hand. Turning this on ends your other sessions.</Text>
        {hasPassword && (
          <PasswordInput
            label="Your password"
            autoComplete="current-password"
            data-autofocus
            required
            {...first.field("password")}
          />
        )}
      </FormDialog>
    );
  }
  return (
    <FormDialog title="Scan this with your app" action="Turn on" form={second} onClose={onClose}>
      <Anchor href={begun.uri ?? ""} mx="auto" lh={0}>
        <QrCode rows={begun.qrRows ?? []} />
      </Anchor>
      <Snippet label="Or type this key" text={begun.secret ?? ""} />
      <CodeField
        description="The six digits that the app shows now."
        inputMode="numeric"
        autoFocus
        {...second.field("code")}
      />
    </FormDialog>
  );
}

/** Dark on white in either theme, since not every scanner reads it the other way round. */
function QrCode({ rows }: { rows: string[] }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg
      role="img"
      aria-label="QR code. Select it to open the app."
      viewBox={`0 0 ${rows.length} ${rows.length}`}
      width={228}
      height={228}
      shapeRendering="crispEdges"
    >
      <rect width="100%" height="100%" fill="white" />
      <path d={squares.join("")} fill="black" />
    </svg>
  );
}
