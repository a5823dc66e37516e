//! Each player is told who won and how, and when their own time ran out.
