/** Strings only ever become text nodes here, so nothing from a link or a program is read as markup. */

export type Child = Node | string | false | null | undefined;

/** `element("p.note", ...)` makes a paragraph of the class `note`. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  selector: Tag | `${Tag}.${string}`,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag as Tag);
  made.classList.add(...classes);
  return fill(made, ...children);
}

export function fill<E extends Element>(parent: E, ...children: Child[]): E {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export function button(className: string, label: string, onClick: () => void, name?: string): HTMLButtonElement {
  return Object.assign(element(`button.${className}`, label), { type: "button", onclick: onClick, ariaLabel: name });
}

/** Text that marks code with backticks. */
export function prose(text: string): Child[] {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? element("code", part) : part));
}

export function byId<E extends HTMLElement = HTMLElement>(id: string): E {
  return document.getElementById(id) as E;
}

export function notify(message?: string) {
  const notice = byId("notice");
  notice.hidden = !message;
  fill(
    notice,
    message && element("span", message),
    button("quiet", "✕", () => notify(), "Dismiss"),
  );
}
