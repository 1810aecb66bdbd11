import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface Props {
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  tone?: "primary" | "danger" | "quiet";
  submit?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  onClick?: () => void;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, label, tone, submit, disabled, pressed, onClick, children }: Props) {
  const look = children ? (tone ?? "") : `icon ${tone ?? "quiet"}`;
  // A button that is disabled for real would drop the keyboard's focus.
  const click = (event: Event) => (disabled ? event.preventDefault() : onClick?.());
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look}`}
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={click}
    >
      {Icon && <Icon size={16} />}
      {children}
    </button>
  );
}
