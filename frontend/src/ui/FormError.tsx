import { Alert } from "@mantine/core";
import { CircleAlert } from "lucide-react";

/** The error that belongs to no single field. */
export function FormError({ message }: { message: string | null }) {
  if (!message) return null;
  return (
    <Alert color="red" p="sm" icon={<CircleAlert size={18} />}>
      {message}
    </Alert>
  );
}
