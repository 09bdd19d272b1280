// The one file that knows the toolkit, which is no longer maintained. It needs a DOM, so the verdict page does not import it.
import {
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeCheckbox,
  vsCodeDropdown,
  vsCodeOption,
  vsCodeTextField,
} from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h, type JSX } from 'preact';
import { Icon } from './basics';

provideVSCodeDesignSystem().register(
  vsCodeButton(),
  vsCodeCheckbox(),
  vsCodeDropdown(),
  vsCodeOption(),
  vsCodeTextField(),
);

function element(tag: string, props: Record<string, unknown>, ...children: ComponentChildren[]): JSX.Element {
  return h(`vscode-${tag}`, props, ...children);
}

const inputOf = (event: Event): HTMLInputElement => event.currentTarget as HTMLInputElement;

export interface Option<Value extends string> {
  readonly value: Value;
  readonly label: string;
}

interface ButtonProps {
  readonly onClick: () => void;
  readonly primary?: boolean;
  readonly disabled?: boolean;
  /** A codicon's name. With no children the button is that icon alone, and needs a `label`. */
  readonly icon?: string;
  readonly label?: string;
  readonly children?: ComponentChildren;
}

export function Button({ onClick, primary, disabled = false, icon, label, children }: ButtonProps): JSX.Element {
  const appearance = children === undefined ? 'icon' : primary ? 'primary' : 'secondary';
  const mark = icon && (
    <span slot={children === undefined ? undefined : 'start'} class={`codicon codicon-${icon}`} aria-hidden="true" />
  );
  // The second click of a double click may land on another button that has taken this one's place.
  const press = (event: MouseEvent): unknown => disabled || event.detail > 1 || onClick();
  return element('button', { appearance, disabled, title: label, 'aria-label': label, onClick: press }, mark, children);
}

interface CheckboxProps {
  readonly checked: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly disabled?: boolean;
  readonly children: ComponentChildren;
}

export function Checkbox({ checked, onChange, disabled = false, children }: CheckboxProps): JSX.Element {
  // The toolkit also reports a change that came from its properties.
  const report = (event: Event): unknown => inputOf(event).checked !== checked && onChange(!checked);
  return element('checkbox', { checked, disabled, onChange: report }, children);
}

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: Value;
  readonly onChange: (value: Value) => void;
}

export function Dropdown<Value extends string>({
  label,
  value,
  options,
  onChange,
  disabled = false,
}: ChoiceProps<Value> & { readonly options: readonly Option<Value>[]; readonly disabled?: boolean }): JSX.Element {
  const report = (event: Event): unknown => inputOf(event).value !== value && onChange(inputOf(event).value as Value);
  return element(
    'dropdown',
    { 'aria-label': label, value, disabled, onChange: report },
    options.map((option) =>
      element('option', { key: option.value, value: option.value, selected: option.value === value }, option.label),
    ),
  );
}

interface TextProps {
  /** Read out, not shown. */
  readonly label: string;
  readonly value: string;
  readonly onInput: (value: string) => void;
  readonly placeholder?: string;
}

export function TextField({
  label,
  value,
  onInput,
  onEnter,
  placeholder,
  icon,
}: TextProps & { readonly onEnter?: () => void; readonly icon?: string }): JSX.Element {
  const onKeyDown = (event: KeyboardEvent): unknown => event.key === 'Enter' && !event.isComposing && onEnter?.();
  return element(
    'text-field',
    { value, placeholder, onKeyDown, onInput: (event: Event) => onInput(inputOf(event).value) },
    <span class="unseen">{label}</span>,
    icon && (
      <span slot="start">
        <Icon name={icon} />
      </span>
    ),
  );
}

/** Grows with its text. Enter starts a new line, and Ctrl+Enter or ⌘Enter submits. */
export function TextArea({
  label,
  value,
  onInput,
  onSubmit,
  placeholder,
}: TextProps & { readonly onSubmit: () => void }): JSX.Element {
  return (
    <textarea
      aria-label={label}
      rows={3}
      value={value}
      placeholder={placeholder}
      onInput={(event) => onInput(inputOf(event).value)}
      onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && onSubmit()}
    />
  );
}

export function Tabs<Value extends string>({
  label,
  value,
  tabs,
  onChange,
}: ChoiceProps<Value> & { readonly tabs: readonly Option<Value>[] }): JSX.Element {
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    const button = [...(inputOf(event).parentElement?.querySelectorAll('button') ?? [])].at(next);
    button?.focus();
    button?.click();
  }
  return (
    <nav class="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.value}
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          onClick={() => onChange(tab.value)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {tab.label}
        </button>
      ))}
    </nav>
  );
}
