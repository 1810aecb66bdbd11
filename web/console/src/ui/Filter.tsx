import { Search } from "lucide-preact";

export function Filter({ label, value, onChange, id }: { label: string; value: string; onChange: (value: string) => void; id?: string }) {
  return (
    <div class="filter">
      <Search size={16} />
      <input
        id={id}
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        autocomplete="off"
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}
