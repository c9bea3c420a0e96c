// axe-core, fetched and bundled as the editor is.
import axe from "axe-core";

window.axe = axe;
