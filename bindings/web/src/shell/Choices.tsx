interface Props<Value> {
  label: string;
  choices: [Value, string][];
  chosen: Value;
  onChoose: (value: Value) => void;
}

/** A row of buttons, of which one is down. */
export function Choices<Value extends string>({ label, choices, chosen, onChoose }: Props<Value>) {
  return (
    <div class="choices" role="group" aria-label={label}>
      {choices.map(([value, title]) => (
        <button
          key={value}
          aria-pressed={value === chosen}
          onClick={() => value === chosen || onChoose(value)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

export function Switch(props: { label: string; isOn: boolean; onChange: (isOn: boolean) => void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
