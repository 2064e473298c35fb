import { linkOptions } from "@tanstack/react-router";
import { CircleUser, Link2 } from "lucide-react";

/** The top bar's entries on a desk, and the tab bar's on a phone, where five fit. */
export const navigation = linkOptions([
  { to: "/", label: "Links", icon: Link2, activeOptions: { exact: true, includeSearch: false } },
  { to: "/account", label: "Account", icon: CircleUser },
]);
