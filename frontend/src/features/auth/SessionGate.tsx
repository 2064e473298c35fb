import { Modal, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useSession } from "@/api/session";
import { SignInForm } from "./SignInForm";
import { SignInPage } from "./SignInPage";

/** Asks for a sign-in without leaving the address, so a deep link and half-typed work both survive it. */
export function SessionGate({ children }: { children: ReactNode }) {
  const { viewer, token } = useSession();
  if (!viewer) return <SignInPage />;
  return (
    <>
      {children}
      <Modal
        opened={!token}
        title="Your session has ended"
        withCloseButton={false}
        zIndex={350}
        onClose={() => {}}
      >
        <Stack>
          <Text c="dimmed" size="sm">
            Sign in to carry on where you left off.
          </Text>
          <SignInForm email={viewer.email} />
        </Stack>
      </Modal>
    </>
  );
}
