//! The Sandtable program: the Discord bot, the terminal table and the tools.
