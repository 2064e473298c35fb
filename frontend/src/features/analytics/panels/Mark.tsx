import {
  CircleDashed,
  Ellipsis,
  Gamepad2,
  Link2,
  type LucideIcon,
  Monitor,
  QrCode,
  Smartphone,
  Tablet,
  Tv,
} from "lucide-react";
import { OTHER, UNKNOWN } from "../dimensions";
import type { Dimension } from "../operations";
import classes from "./Bar.module.css";

const ICONS = new Map<string, LucideIcon>([
  ["Desktop", Monitor],
  ["Mobile", Smartphone],
  ["Tablet", Tablet],
  ["TV", Tv],
  ["Console", Gamepad2],
  ["qr", QrCode],
  ["link", Link2],
  [UNKNOWN, CircleDashed],
  [OTHER, Ellipsis],
]);
const PLACES: Dimension[] = ["COUNTRY", "REGION", "CITY"];
const PICTURED: Dimension[] = [...PLACES, "DEVICE", "CHANNEL"];
const FLAG_LETTERS = 0x1f1e6 - "A".charCodeAt(0);

/** A flag or an icon, for the dimensions that have them. It says nothing that the name does not. */
export function Mark({ dimension, value }: { dimension: Dimension; value: string }) {
  if (!PICTURED.includes(dimension)) return null;
  const Icon = ICONS.get(value);
  // A region's or a city's name ends with its country's code.
  const country = PLACES.includes(dimension) ? (value.match(/[A-Z]{2}$/)?.[0] ?? "") : "";
  const flag = String.fromCodePoint(...[...country].map((letter) => letter.charCodeAt(0) + FLAG_LETTERS));
  return (
    <span aria-hidden className={classes.mark} data-flag={flag}>
      {Icon && <Icon size={15} />}
    </span>
  );
}
