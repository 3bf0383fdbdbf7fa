// Showing a screen that is a component. Its code and its styles are fetched when it is first wanted.
import { html, render } from "../../kit/html.js";
import { Page, Problem } from "../../kit/parts.js";
import { changed, state, whileLoading } from "../../model/state.js";
import { screenNamed } from "../../screens/registry.js";
import { byId, element } from "../parts/dom.js";

const [components, sheets] = [new Map(), new Map()];

export function drawScreen() {
  const { name, isDrawnByHand } = screenNamed(state.screen);
  if (!isDrawnByHand && !components.has(name)) whileLoading(fetchScreen(name));
  for (const [own, sheet] of sheets) {
    const media = own === name ? "all" : "not all"; // so that two screens may use one name for a class
    if (sheet.media !== media) sheet.media = media;
  }
  const component = components.get(name);
  render(component && html`<${component} key=${name} place=${state.places[name] ?? {}} />`, byId("screen"));
}

async function fetchScreen(name) {
  components.set(name, null);
  const styles = element("link", { rel: "stylesheet", href: `screens/${name}/screen.css` });
  const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  document.head.append(styles);
  sheets.set(name, styles);
  try {
    const [module] = await Promise.all([import(`../../screens/${name}/screen.js`), styled]);
    components.set(name, module.default);
  } catch (error) {
    reportError(error);
    components.set(name, Missing);
  }
  changed();
}

const Missing = () =>
  html`<${Page} title="Lexiloom">
    <${Problem} error="this screen did not load. Start Lexiloom if it has ended" onRetry=${() => location.reload()} />
  <//>`;
