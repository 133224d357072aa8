// Starts the page: inside Telegram the books alone, and in a browser the books beside the chat.

import { openInTelegram } from "./books/telegram.js";
import { startChat } from "./chat/chat.js";

if (location.pathname.endsWith("/app")) openInTelegram();
else startChat();
document.body.hidden = false;
