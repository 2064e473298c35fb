import { Button, Checkbox, Group, PasswordInput, TextInput } from "@mantine/core";
import { CalendarClock, CornerDownRight, Gauge, Lock } from "lucide-react";
import { useViewer } from "@/api/session";
import { Disclosure } from "@/ui/Disclosure";
import { countOf, formatCount, shortenForDisplay } from "@/ui/format";
import { MomentInput } from "@/ui/MomentInput";
import { formatMoment, fromWallTime, toWallTime } from "@/ui/time";
import { UrlInput } from "@/ui/UrlInput";
import type { FullLink } from "../operations";
import classes from "./Editor.module.css";
import { type Form, hasError } from "./values";

const HOUR_MS = 3_600_000;
const LIFETIMES = { "1 hour": 1, "1 day": 24, "7 days": 7 * 24, "30 days": 30 * 24 };

type Props = { form: Form; link?: FullLink };

/** Who gets through, and when. */
export function AccessOptions({ form, link }: Props) {
  const { expiresAt, maxClicks, fallbackUrl } = form.values;
  return (
    <>
      <PasswordOption form={form} link={link} />
      <ScheduleOption form={form} />
      <LimitOption form={form} link={link} />
      {(expiresAt || maxClicks || fallbackUrl || link?.fallbackUrl) && (
        <Disclosure
          icon={CornerDownRight}
          title="After it ends"
          summary={fallbackUrl && `Goes to ${shortenForDisplay(fallbackUrl)}`}
          hint="Visitors are told that it is gone"
          hasError={hasError(form, "fallbackUrl")}
        >
          <UrlInput
            label="Fallback URL"
            description="Where anyone goes once the link has expired or is used up."
            {...form.getInputProps("fallbackUrl")}
          />
        </Disclosure>
      )}
    </>
  );
}

function PasswordOption({ form, link }: Props) {
  const { password } = form.values;
  const isRemoved = password === null;
  const present =
    link?.hasPassword && (isRemoved ? "Will be removed" : password ? "Will be changed" : "Required");
  return (
    <Disclosure
      icon={Lock}
      title="Password"
      summary={present || (password && "Required")}
      hint="Ask visitors for one"
      hasError={hasError(form, "password")}
    >
      <PasswordInput
        label={link?.hasPassword ? "New password" : "Link password"}
        description={
          link?.hasPassword
            ? "Leave it empty to keep the present one."
            : "It cannot be shown again, so note it down."
        }
        autoComplete="new-password"
        disabled={isRemoved}
        {...form.getInputProps("password")}
        value={password ?? ""}
      />
      {link?.hasPassword && (
        <Checkbox
          label="Remove the password"
          checked={isRemoved}
          onChange={() => form.setFieldValue("password", isRemoved ? "" : null)}
        />
      )}
    </Disclosure>
  );
}

function ScheduleOption({ form }: Props) {
  const zone = useViewer().workspace.timeZone;
  const { startsAt, expiresAt } = form.values;
  const said = (verb: string, wallTime: string) =>
    wallTime && `${verb} ${formatMoment(fromWallTime(wallTime, zone), zone)}`;
  const expireAfter = (hours: number) => {
    const start = Math.max(Date.now(), startsAt ? Date.parse(fromWallTime(startsAt, zone)) : 0);
    form.setFieldValue("expiresAt", toWallTime(start + hours * HOUR_MS, zone));
  };
  return (
    <Disclosure
      icon={CalendarClock}
      title="Schedule"
      summary={[said("Starts", startsAt), said("Expires", expiresAt)].filter(Boolean).join(" · ")}
      hint="Start later, or expire"
      hasError={hasError(form, "startsAt", "expiresAt")}
    >
      <div className={classes.pair}>
        <MomentInput label="Starts" {...form.getInputProps("startsAt")} />
        <MomentInput label="Expires" {...form.getInputProps("expiresAt")} />
      </div>
      <Group gap={6} fz="sm">
        <span className="dimmed">Expire after</span>
        {Object.entries(LIFETIMES).map(([label, hours]) => (
          <Button key={label} variant="default" size="compact-sm" fw={400} onClick={() => expireAfter(hours)}>
            {label}
          </Button>
        ))}
        <Button
          variant="default"
          size="compact-sm"
          fw={400}
          onClick={() => form.setFieldValue("expiresAt", "")}
        >
          Never
        </Button>
      </Group>
    </Disclosure>
  );
}

function LimitOption({ form, link }: Props) {
  const { maxClicks } = form.values;
  const spent = link?.usesSpent ? `, ${formatCount(link.usesSpent)} used` : "";
  return (
    <Disclosure
      icon={Gauge}
      title="Click limit"
      summary={
        maxClicks && `${maxClicks === "1" ? "One time only" : countOf(Number(maxClicks), "click")}${spent}`
      }
      hint="Stop after a number of visitors"
      hasError={hasError(form, "maxClicks")}
    >
      <TextInput
        type="number"
        min={1}
        max={1_000_000_000}
        label="Most clicks"
        description="Bots do not use it up. At 1, the visitor must press a button first, so that a mail scanner cannot."
        {...form.getInputProps("maxClicks")}
      />
    </Disclosure>
  );
}
