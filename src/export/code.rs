//! Indented lines of C++.

#[derive(Default)]
pub struct Code {
    text: String,
    depth: usize,
}

impl Code {
    pub fn line(&mut self, line: &str) {
        let depth = if line.starts_with('#') { 0 } else { self.depth };
        self.text.extend(["    ".repeat(depth).as_str(), line, "\n"]);
    }

    pub fn blank(&mut self) {
        if !self.text.ends_with("{\n") && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// The words may be the user's: they stay on one line, and cannot splice the next one to it.
    pub fn comment(&mut self, words: &str) {
        let words: Vec<&str> = words
            .split(|letter: char| letter.is_whitespace() || letter.is_control())
            .filter(|word| !word.is_empty())
            .collect();
        if !words.is_empty() {
            self.line(&format!("// {}", words.join(" ").replace('\\', "/").replace("??", "?")));
        }
    }

    pub fn open(&mut self, heading: &str) {
        if !heading.is_empty() {
            self.line(heading);
        }
        self.indent("{");
    }

    pub fn indent(&mut self, line: &str) {
        self.line(line);
        self.depth += 1;
    }

    pub fn close(&mut self, line: &str) {
        self.depth -= 1;
        self.line(line);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
