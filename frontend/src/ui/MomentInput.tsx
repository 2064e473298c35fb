import { TextInput, type TextInputProps } from "@mantine/core";
import { useViewer } from "@/api/session";

/** A clock time in the workspace's zone, which it names. `fromWallTime` makes an instant of its value. */
export function MomentInput(props: TextInputProps) {
  const zone = useViewer().workspace.timeZone.replaceAll("_", " ");
  return (
    <TextInput
      type="datetime-local"
      min="2000-01-01T00:00"
      max="9000-01-01T00:00"
      description={`${zone} time`}
      {...props}
    />
  );
}
