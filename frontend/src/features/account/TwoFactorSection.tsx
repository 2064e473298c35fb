import { Badge, Button, Group, Text } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import { CodeField } from "@/features/auth/CodeForm";
import { FormDialog } from "@/ui/FormDialog";
import { countOf } from "@/ui/format";
import { Section } from "@/ui/Page";
import { ShownOnceDialog } from "@/ui/ShownOnceDialog";
import { Snippet } from "@/ui/Snippet";
import { useApiForm } from "@/ui/useApiForm";
import { EnrolDialog } from "./EnrolDialog";
import { RecoveryCodesReplace, TwoFactorDisable } from "./operations";

type Props = { isOn: boolean; codesLeft: number; hasPassword: boolean };

export function TwoFactorSection({ isOn, codesLeft, hasPassword }: Props) {
  const [step, setStep] = useState<"enrol" | "replace" | "disable" | null>(null);
  const [codes, setCodes] = useState<string[] | null>(null);
  const close = () => setStep(null);

  function showCodes({ recoveryCodes }: { recoveryCodes: string[] | null }) {
    close();
    setCodes(recoveryCodes);
  }
  return (
    <Section
      title="Two-factor sign-in"
      description="Signing in also asks for a code from an authenticator app."
      actions={<Badge color={isOn ? "accent" : "gray"}>{isOn ? "On" : "Off"}</Badge>}
    >
      {isOn && <Text size="sm">You have {countOf(codesLeft, "recovery code")} left.</Text>}
      <Group gap="sm">
        <Button variant="default" onClick={() => setStep(isOn ? "replace" : "enrol")}>
          {isOn ? "New recovery codes" : "Set up"}
        </Button>
        {isOn && (
          <Button variant="default" onClick={() => setStep("disable")}>
            Turn off
          </Button>
        )}
      </Group>
      {step === "enrol" && <EnrolDialog hasPassword={hasPassword} onEnabled={showCodes} onClose={close} />}
      {step === "replace" && <ReplaceDialog onReplaced={showCodes} onClose={close} />}
      {step === "disable" && <DisableDialog onClose={close} />}
      {codes && (
        <ShownOnceDialog title="Your recovery codes" onClose={() => setCodes(null)}>
          <Text size="sm">
            Keep them somewhere safe: they will not be shown again. Each signs you in once if you lose the
            app.
          </Text>
          <Snippet label="Recovery codes" text={codes.join("\n")} />
        </ShownOnceDialog>
      )}
    </Section>
  );
}

type ReplaceProps = {
  onReplaced: (payload: { recoveryCodes: string[] | null }) => void;
  onClose: () => void;
};

function ReplaceDialog({ onReplaced, onClose }: ReplaceProps) {
  const [, replace] = useMutation(RecoveryCodesReplace);
  const form = useApiForm({
    initialValues: { code: "" },
    send: (values) => replace(values),
    onSuccess: (payload) => onReplaced(payload),
  });
  return (
    <FormDialog title="Replace your recovery codes?" action="Replace" form={form} onClose={onClose}>
      <CodeField data-autofocus {...form.field("code")} />
    </FormDialog>
  );
}

function DisableDialog({ onClose }: { onClose: () => void }) {
  const [, disable] = useMutation(TwoFactorDisable);
  const form = useApiForm({
    initialValues: { code: "" },
    send: (values) => disable(values),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title="Turn two-factor sign-in off?"
      action="Turn off"
      isDestructive
      form={form}
      onClose={onClose}
    >
      <CodeField data-autofocus {...form.field("code")} />
    </FormDialog>
  );
}
