/** Starts the page. */

import { listenToGamepads } from "./input/gamepad.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { startRouter } from "./shell/router.js";
import { fillTopBar } from "./shell/top-bar.js";
import { loadPreferences } from "./ui/preferences.js";

fillTopBar();
listenToKeyboard();
listenToGamepads();
startRouter();
void loadPreferences();
