import { button, create, element, setText, whenChanged, whileActive } from "../dom";
import { type Role, roles } from "../roles";
import { confirmed } from "../shell/question";
import type { App, Panel } from "../state";
import type { Link } from "../wire";
import { loadLinks, makeLink, revokeLink } from "./links";
import { overlayAddress, ticket } from "./ticket";

const cutOff = "Everyone who has the old link loses the board at once.";

function controls(app: App, link: Link): HTMLElement[] {
  const { role, url, fixed } = link;
  if (!url)
    return [
      create(
        "div",
        "row",
        button("primary", "Make a link", () => makeLink(app, role)),
      ),
    ];
  const shown = ticket(link, `the ${role} link`);
  if (role === "feed") shown.append(overlayAddress(url));
  if (fixed) return [shown, create("p", "hint", "KOI_OWNER_TOKEN sets this link, so it cannot be replaced here.")];
  const replace = button("", "Replace", async () => {
    const consequence = role === "owner" ? `${cutOff} This browser gets the new one.` : cutOff;
    if (await confirmed("Replace this link?", consequence, "Replace the link")) await makeLink(app, role);
  });
  const revoke = button("", "Revoke", async () => {
    if (await confirmed("Revoke this link?", cutOff, "Revoke the link")) await revokeLink(app, link);
  });
  return [shown, create("div", "row", replace, ...(role === "owner" ? [] : [revoke]))];
}

function bindRole(app: App, role: Role): (link: Link | null) => void {
  const body = element(`link-${role}-body`, HTMLElement);
  const state = element(`link-${role}-state`, HTMLElement);
  return whenChanged((link) => {
    const hadFocus = body.contains(document.activeElement);
    body.replaceChildren(...(link ? controls(app, link) : []));
    setText(state, !link ? "" : link.url ? "On" : "Off");
    state.classList.toggle("on", Boolean(link?.url));
    if (hadFocus) body.querySelector("button")?.focus();
  });
}

/** Share: each role's link. */
export const share: Panel = (app) => {
  const rows = roles.map((role) => ({ role, draw: bindRole(app, role) }));
  const loading = whileActive((signal) => loadLinks(app, signal));
  // Another of the owner's browsers may have changed them since.
  const refresh = whenChanged<unknown>(() => loading(false));

  return ({ connection, snapshot, links, view }) => {
    refresh([view, snapshot?.mode]);
    loading(connection === "online" && snapshot?.role === "owner");
    for (const { role, draw } of rows) draw(links.find((link) => link.role === role) ?? null);
  };
};
