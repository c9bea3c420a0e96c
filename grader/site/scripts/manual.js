// All that the manual's pages run.

import { mendTheme } from "./theme.js";

mendTheme();
