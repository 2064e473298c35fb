import { ActionIcon, Anchor, Group, Menu, Text } from "@mantine/core";
import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useRef } from "react";
import { useViewer } from "@/api/session";
import { CopyButton } from "@/ui/CopyButton";
import { formatCount, formatDay, shortenForDisplay } from "@/ui/format";
import classes from "./LinkList.module.css";
import type { Link } from "./operations";
import { StatusBadge } from "./StatusBadge";

type Props = { link: Link; onEdit: (link: Link) => void; onDelete: (link: Link) => void };

export function LinkRow({ link, onEdit, onDelete }: Props) {
  const { timeZone } = useViewer().workspace;
  // Counted in segments, because the URL may spell the slug with escapes.
  const prefix = shortenForDisplay(link.shortUrl).split("/").slice(0, -link.slug.split("/").length).join("/");
  const menuButton = useRef<HTMLButtonElement>(null);

  // A dialog gives the focus back to whatever had it, and by then the menu's item is gone.
  const open = (dialog: (link: Link) => void) => () => {
    menuButton.current?.focus();
    dialog(link);
  };

  return (
    <li className={classes.row}>
      <div className={classes.addresses}>
        <Group gap={4} wrap="nowrap">
          <Anchor href={link.shortUrl} target="_blank" rel="noreferrer" fw={600} truncate>
            <span className={classes.host}>{prefix}</span>/{link.slug}
          </Anchor>
          <CopyButton text={link.shortUrl} label={`Copy ${link.slug}`} />
          <StatusBadge status={link.status} />
        </Group>
        {link.title && (
          <Text size="sm" truncate title={link.title}>
            {link.title}
          </Text>
        )}
        <Text size="sm" c="dimmed" truncate title={link.destination}>
          {shortenForDisplay(link.destination)}
        </Text>
      </div>
      <Text component="time" dateTime={link.createdAt} size="sm" c="dimmed" visibleFrom="sm">
        {formatDay(link.createdAt, timeZone)}
      </Text>
      <div className={classes.clicks}>
        <Text size="sm" c="dimmed">
          <strong>{formatCount(link.clicks)}</strong> {link.clicks === 1 ? "click" : "clicks"}
        </Text>
        {link.botClicks > 0 && (
          <Text
            size="xs"
            c="dimmed"
            title="Crawlers, link previews and tools such as curl are counted apart."
          >
            +{formatCount(link.botClicks)} {link.botClicks === 1 ? "bot" : "bots"}
          </Text>
        )}
      </div>
      <Menu returnFocus={false}>
        <Menu.Target>
          <ActionIcon ref={menuButton} aria-label={`Actions for ${link.slug}`}>
            <Ellipsis size={18} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Pencil size={15} />} onClick={open(onEdit)}>
            Edit
          </Menu.Item>
          <Menu.Item
            leftSection={<Trash2 size={15} />}
            c="var(--mantine-color-error)"
            onClick={open(onDelete)}
          >
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </li>
  );
}
