import { NativeSelect, SimpleGrid, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useDebouncedValue } from "@mantine/hooks";
import { useQuery } from "urql";
import { describeError } from "@/api/errors";
import { useViewer } from "@/api/session";
import { FormError } from "@/ui/FormError";
import { MomentInput } from "@/ui/MomentInput";
import { Section } from "@/ui/Page";
import { LoadingState } from "@/ui/states";
import { fromWallTime } from "@/ui/time";
import { verbatim } from "@/ui/UrlInput";
import { COUNTRIES, DEVICES, SYSTEMS } from "../ruleWords";
import classes from "./LinkPage.module.css";
import { LinkRoute } from "./operations";
import { RouteResult } from "./RouteResult";
import { useLink } from "./useLink";

const UNKNOWN = { value: "", label: "Unknown" };
const ANYONE = {
  country: "",
  device: "",
  os: "",
  language: "",
  referrer: "",
  query: "",
  path: "",
  address: "",
  userAgent: "",
  at: "",
};

export function RoutesTab() {
  const link = useLink();
  const zone = useViewer().workspace.timeZone;
  const { values, getInputProps: field } = useForm({ initialValues: ANYONE });
  const [{ at, ...typed }] = useDebouncedValue(values, 200);
  const visitor = Object.fromEntries(Object.entries(typed).filter(([, value]) => value.trim()));
  const [{ data, error }] = useQuery({
    query: LinkRoute,
    variables: { id: link.id, visitor, at: at ? fromWallTime(at, zone) : null },
  });

  return (
    <div className={classes.columns}>
      <Section title="Where this visitor goes" description="A trial counts no click.">
        <FormError message={error ? describeError(error) : null} />
        {data?.linkRoute ? <RouteResult link={link} test={data.linkRoute} /> : !error && <LoadingState />}
      </Section>
      <Section title="The visitor" description="Describe someone. The answer follows as you type.">
        <SimpleGrid cols={{ base: 1, xs: 2 }} verticalSpacing="sm">
          <NativeSelect label="Country" data={[UNKNOWN, ...COUNTRIES]} {...field("country")} />
          <TextInput label="Language" placeholder="pt-BR" {...verbatim} {...field("language")} />
          <NativeSelect label="Device" data={[UNKNOWN, ...DEVICES]} {...field("device")} />
          <NativeSelect label="Operating system" data={[UNKNOWN, ...SYSTEMS]} {...field("os")} />
          <TextInput label="Referrer" placeholder="example.com" {...verbatim} {...field("referrer")} />
          <TextInput label="Query" placeholder="ref=mail" {...verbatim} {...field("query")} />
          <TextInput label="Extra path" placeholder="/pricing" {...verbatim} {...field("path")} />
          <TextInput label="User agent" placeholder="Slackbot" {...verbatim} {...field("userAgent")} />
          <TextInput
            label="IP address"
            description="It decides the variant of a split."
            {...verbatim}
            {...field("address")}
          />
          <MomentInput label="Time, if not now" {...field("at")} />
        </SimpleGrid>
      </Section>
    </div>
  );
}
