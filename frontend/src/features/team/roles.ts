import type { Viewer } from "@/api/session";

export type Role = Viewer["role"];

export const ROLES: Record<Role, { label: string; description: string }> = {
  VIEWER: { label: "Viewer", description: "Sees links and analytics." },
  EDITOR: { label: "Editor", description: "Also creates, changes and imports links." },
  OWNER: { label: "Owner", description: "Also manages members and settings." },
};
