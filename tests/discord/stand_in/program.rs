//! The real binary, run in a folder of its own and pointed at the stand-in.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
    sync::Mutex,
};

use tempfile::TempDir;

use super::{TOKEN, eventually};

const BINARY: &str = env!("CARGO_BIN_EXE_sandtable");

pub struct Program {
    folder: TempDir,
    api_url: String,
    child: Mutex<Option<Child>>,
}

impl Program {
    pub fn new(api_url: String) -> Program {
        let folder = TempDir::new().unwrap();
        // The search for settings stops here, and never reaches a developer's own.
        File::create(folder.path().join(".env")).unwrap();
        Program {
            folder,
            api_url,
            child: Mutex::default(),
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn database_url(&self) -> String {
        format!("sqlite://{}", self.file("games.db").display())
    }

    /// Starts it with working settings, but for these.
    pub fn start(&self, settings: &[(&str, &str)]) {
        self.spawn(Command::new(BINARY), settings);
    }

    /// Starts it so that a write past [`Program::limit_files`] fails, and does not end it.
    #[cfg(target_os = "linux")]
    pub fn start_on_small_disk(&self) {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; exec \"$0\"", BINARY]);
        self.spawn(shell, &[]);
    }

    /// Lets it write no further into any file than so many bytes, or "unlimited".
    #[cfg(target_os = "linux")]
    pub fn limit_files(&self, bytes: &str) {
        let limits = [format!("--pid={}", self.id()), format!("--fsize={bytes}:")];
        assert!(
            Command::new("prlimit")
                .args(limits)
                .status()
                .unwrap()
                .success()
        );
    }

    fn spawn(&self, mut command: Command, settings: &[(&str, &str)]) {
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.file("log"))
            .unwrap();
        let child = command
            .current_dir(&self.folder)
            .env("DISCORD_TOKEN", TOKEN)
            .env("DATABASE_URL", self.database_url())
            .env("RUST_LOG", "trace")
            .envs(settings.iter().copied())
            .env("DISCORD_API_URL", &self.api_url)
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn();
        *self.child.lock().unwrap() = Some(child.unwrap());
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.lock().unwrap().as_ref().unwrap().id()
    }

    pub fn kill(&self) {
        if let Some(mut child) = self.child.lock().unwrap().take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// Sends it a signal, such as "TERM".
    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let id = self.id();
        let sent = Command::new("sh")
            .args(["-c", &format!("kill -s {name} {id}")])
            .status();
        assert!(sent.unwrap().success());
    }

    pub fn wait_for_exit(&self) -> ExitStatus {
        eventually("the bot to exit", || {
            self.child
                .lock()
                .unwrap()
                .as_mut()
                .unwrap()
                .try_wait()
                .unwrap()
        })
    }

    /// All that it has printed, over all its runs.
    pub fn log(&self) -> String {
        fs::read_to_string(self.file("log")).unwrap_or_default()
    }
}
