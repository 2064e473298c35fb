import { Button, Center, ColorInput, Group, NativeSelect, Paper, SimpleGrid, Skeleton } from "@mantine/core";
import { useDebouncedValue, useLocalStorage } from "@mantine/hooks";
import { Download } from "lucide-react";
import { useQuery } from "urql";
import { describeError, placeErrors } from "@/api/errors";
import { useViewer } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { Section } from "@/ui/Page";
import { QrCode } from "../operations";
import classes from "./LinkPage.module.css";
import { LogoPicker } from "./LogoPicker";
import { useLink } from "./useLink";

const PLAIN = { foreground: "#000000", background: "#ffffff", size: 1024, logoId: null as string | null };
const SIZES = [256, 512, 1024, 2048, 4096].map((size) => ({
  value: String(size),
  label: `${size} × ${size} pixels`,
}));
const DARK = ["#000000", "#0f766e", "#1d4ed8", "#6d28d9", "#be123c", "#9a3412", "#334155"];
const LIGHT = ["#ffffff", "#effaf8", "#eff6ff", "#f5f3ff", "#fff1f2", "#fffbeb", "#f1f5f9"];

export function QrTab() {
  const link = useLink();
  // A workspace's codes tend to share a look, so the last design is the next one's start.
  const [design, setDesign] = useLocalStorage({
    key: `waypost-qr-${useViewer().workspace.id}`,
    defaultValue: PLAIN,
    getInitialValueInEffect: false,
  });
  const change = (part: Partial<typeof PLAIN>) => setDesign((now) => ({ ...now, ...part }));
  const [settled] = useDebouncedValue(design, 200);
  const variables = (format: "PNG" | "SVG") => ({
    slug: link.slug,
    domain: link.domain,
    input: { ...settled, format },
  });
  const [svg] = useQuery({ query: QrCode, variables: variables("SVG"), requestPolicy: "cache-first" });
  const [png] = useQuery({ query: QrCode, variables: variables("PNG"), requestPolicy: "cache-first" });
  const { byField, general } = placeErrors(png.data?.qrCode.userErrors ?? [], Object.keys(PLAIN));
  const preview = svg.data?.qrCode.dataUrl;

  const download = (format: "PNG" | "SVG", { data, fetching }: typeof png) => {
    // Never the file of an earlier design.
    const href = (settled === design && !fetching && data?.qrCode.dataUrl) || undefined;
    const name = `${link.slug.replaceAll("/", "-")}-qr.${format.toLowerCase()}`;
    return (
      <Button
        component={href ? "a" : undefined}
        href={href}
        download={name}
        disabled={!href}
        variant={format === "PNG" ? "filled" : "default"}
        leftSection={<Download size={16} />}
      >
        {format}
      </Button>
    );
  };
  const colour = (name: "foreground" | "background", label: string, swatches: string[]) => (
    <ColorInput
      label={label}
      swatches={swatches}
      withEyeDropper={false}
      value={design[name]}
      error={byField[name]}
      onChange={(value) => change({ [name]: value })}
    />
  );

  return (
    <div className={classes.columns}>
      <Paper withBorder p="lg">
        <Center h={300} mb="lg" c="dimmed" fz="sm">
          {preview && (
            <img
              src={preview}
              alt={`QR code for /${link.slug}`}
              width={300}
              height={300}
              style={{ borderRadius: 12 }}
            />
          )}
          {!preview &&
            (svg.fetching ? <Skeleton w={260} h={260} /> : "There is no code to show for this design.")}
        </Center>
        <Group justify="center" gap="xs">
          {download("PNG", png)}
          {download("SVG", svg)}
        </Group>
      </Paper>
      <Section
        title="Design"
        description="The code holds the short link, so it survives every edit. Its scans are counted apart."
      >
        <SimpleGrid cols={2}>
          {colour("foreground", "Colour", DARK)}
          {colour("background", "Background", LIGHT)}
        </SimpleGrid>
        <NativeSelect
          label="Size"
          data={SIZES}
          value={design.size}
          error={byField.size}
          onChange={(event) => change({ size: Number(event.currentTarget.value) })}
        />
        <LogoPicker value={design.logoId} error={byField.logoId} onChange={(logoId) => change({ logoId })} />
        <FormError message={png.error ? describeError(png.error) : general} />
        <Button variant="subtle" size="compact-sm" w="fit-content" onClick={() => setDesign(PLAIN)}>
          Reset to black on white
        </Button>
      </Section>
    </div>
  );
}
