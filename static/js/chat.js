// Chat.
