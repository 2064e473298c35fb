import { ActionIcon, Button, Group, Input, Menu, Text, TextInput } from "@mantine/core";
import { ArrowDown, ArrowUp, Plus, Route, Trash2, X } from "lucide-react";
import { useViewer } from "@/api/session";
import { Disclosure } from "@/ui/Disclosure";
import { UrlInput } from "@/ui/UrlInput";
import { CONDITIONS, type Condition, ConditionField, emptyCondition } from "./ConditionField";
import classes from "./Editor.module.css";
import { type Form, hasError, type RuleValues, ruleValues } from "./values";

const ALL = Object.keys(CONDITIONS) as Condition[];

export function RulesOption({ form }: { form: Form }) {
  const zone = useViewer().workspace.timeZone;
  const { rules } = form.values;

  function add(condition: Condition) {
    let number = rules.length + 1;
    while (rules.some(({ name }) => name === `Rule ${number}`)) number += 1;
    form.insertListItem("rules", {
      ...ruleValues({ name: `Rule ${number}` }, zone),
      [condition]: emptyCondition(condition, zone),
    });
  }

  return (
    <Disclosure
      icon={Route}
      title="Rules"
      summary={rules.map(({ name }) => name || "Unnamed").join(" · ")}
      hint="Route by country, device, time and more"
      hasError={hasError(form, "rules")}
    >
      <Text size="sm" c="dimmed">
        A visitor takes the first rule whose conditions all hold. Anyone else goes to the destination.
      </Text>
      {rules.map((rule, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the form holds all of their state
        <RuleFields key={index} form={form} rule={rule} index={index} />
      ))}
      {form.errors.rules && <Input.Error role="alert">{form.errors.rules}</Input.Error>}
      <ConditionMenu label="Add a rule" conditions={ALL} onChoose={add} />
    </Disclosure>
  );
}

function RuleFields({ form, rule, index }: { form: Form; rule: RuleValues; index: number }) {
  const zone = useViewer().workspace.timeZone;
  const at = `rules.${index}`;
  const unused = ALL.filter((condition) => rule[condition] === null);
  const moveTo = (to: number) => form.reorderListItem("rules", { from: index, to });

  return (
    <fieldset aria-label={`Rule ${index + 1}`} className={classes.item}>
      <Group gap={2} wrap="nowrap" align="start">
        <TextInput
          aria-label="Name in reports"
          placeholder="Name in reports"
          flex={1}
          mr="xs"
          styles={{ input: { fontWeight: 600 } }}
          {...form.getInputProps(`${at}.name`)}
        />
        {index > 0 && (
          <ActionIcon aria-label="Move up" onClick={() => moveTo(index - 1)}>
            <ArrowUp size={16} />
          </ActionIcon>
        )}
        {index < form.values.rules.length - 1 && (
          <ActionIcon aria-label="Move down" onClick={() => moveTo(index + 1)}>
            <ArrowDown size={16} />
          </ActionIcon>
        )}
        <ActionIcon aria-label="Remove this rule" onClick={() => form.removeListItem("rules", index)}>
          <Trash2 size={16} />
        </ActionIcon>
      </Group>
      {ALL.filter((condition) => rule[condition] !== null).map((condition) => (
        <Group key={condition} gap="xs" wrap="nowrap" align="start">
          <div style={{ flex: 1, minWidth: 0 }}>
            <ConditionField form={form} at={at} condition={condition} />
          </div>
          <ActionIcon
            className={classes.beside}
            aria-label={`Remove the condition: ${CONDITIONS[condition]}`}
            onClick={() => form.setFieldValue(`${at}.${condition}`, null)}
          >
            <X size={16} />
          </ActionIcon>
        </Group>
      ))}
      {form.errors[at] && (
        <Input.Error role="alert" tabIndex={-1} data-path={at}>
          {form.errors[at]}
        </Input.Error>
      )}
      {unused.length > 0 && (
        <ConditionMenu
          label="Add a condition"
          conditions={unused}
          onChoose={(condition) => form.setFieldValue(`${at}.${condition}`, emptyCondition(condition, zone))}
        />
      )}
      <UrlInput label="Goes to" {...form.getInputProps(`${at}.destination`)} />
    </fieldset>
  );
}

type MenuProps = { label: string; conditions: Condition[]; onChoose: (condition: Condition) => void };

function ConditionMenu({ label, conditions, onChoose }: MenuProps) {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <Button variant="default" size="xs" w="fit-content" leftSection={<Plus size={14} />}>
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {conditions.map((condition) => (
          <Menu.Item key={condition} onClick={() => onChoose(condition)}>
            {CONDITIONS[condition]}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
