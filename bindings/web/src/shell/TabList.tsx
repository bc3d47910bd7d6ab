interface Props<Tab> {
  /** Leads the ids: each tab is `name-tab`, and their panel must be `name-panel`. */
  name: string;
  label: string;
  tabs: [Tab, string][];
  chosen: Tab;
  onChoose: (tab: Tab) => void;
}

export function TabList<Tab extends string>({ name, label, tabs, chosen, onChoose }: Props<Tab>) {
  function moveByKey(event: KeyboardEvent) {
    const at = tabs.findIndex(([tab]) => tab === chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : tabs.at(to)?.[0];
    if (!next) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`${name}-${next}`)?.focus();
  }
  return (
    <div class={`tabs ${name}s`} role="tablist" aria-label={label} onKeyDown={moveByKey}>
      {tabs.map(([tab, title]) => (
        <button
          key={tab}
          id={`${name}-${tab}`}
          role="tab"
          aria-selected={tab === chosen}
          aria-controls={`${name}-panel`}
          tabIndex={tab === chosen ? 0 : -1}
          onClick={() => tab === chosen || onChoose(tab)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
