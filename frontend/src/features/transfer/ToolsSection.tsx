import { Group, Text } from "@mantine/core";
import { Download } from "lucide-react";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { adminUrl, shortenUrl } from "@/api/urls";
import { CopyButton } from "@/ui/CopyButton";
import { Section } from "@/ui/Page";
import { ActionButton } from "./ActionButton";
import { save } from "./files";
import { ShareXKeyCreate } from "./operations";
import classes from "./transfer.module.css";

const serverUrl = new URL("..", adminUrl).href.replace(/\/$/, "");
const ADDRESSES = { YOURLS: `${serverUrl}/yourls-api.php`, Shlink: serverUrl, Kutt: `${serverUrl}/api/v2` };

export function ToolsSection() {
  const [, createKey] = useMutation(ShareXKeyCreate);

  async function downloadShareX() {
    const { secret } = await payloadOf(createKey({}));
    const configuration = {
      Version: "14.1.0",
      Name: `Waypost (${adminUrl.host})`,
      DestinationType: "URLShortener",
      RequestMethod: "POST",
      RequestURL: shortenUrl,
      Headers: { Authorization: `Bearer ${secret}` },
      Body: "JSON",
      Data: '{"url": "{input}"}',
      URL: "{json:short_url}",
      ErrorMessage: "{json:error.message}",
    };
    save(new Blob([JSON.stringify(configuration, null, 2)]), "waypost.sxcu");
  }

  return (
    <Section
      title="Your other tools"
      description="A tool that was made for one of these shorteners works with this address and an API key."
    >
      <ul className={classes.list}>
        {Object.entries(ADDRESSES).map(([name, address]) => (
          <li key={name}>
            <Text size="sm" fw={600} w={64} flex="none">
              {name}
            </Text>
            <Text size="sm" ff="monospace" className={classes.grow}>
              {address}
            </Text>
            <CopyButton text={address} label={`Copy the address for ${name}`} />
          </li>
        ))}
      </ul>
      <Group gap="sm">
        <ActionButton leftSection={<Download size={16} />} run={downloadShareX}>
          ShareX configuration
        </ActionButton>
        <Text size="sm" c="dimmed">
          It holds a new API key, so keep it to yourself.
        </Text>
      </Group>
    </Section>
  );
}
