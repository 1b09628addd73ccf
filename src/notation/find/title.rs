//! What the words beside a board say that it is.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Start,
    /// The title has `end` or `final` among its words, which may also mean something else.
    End,
    /// It has `goal` or `target` among them.
    MentionsGoal,
    /// It says that this is the goal, and nothing else.
    Goal,
}

/// Words in lower case, without numbers. Identifiers and file names count as their parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Title(Vec<String>);

const FILLERS: [&str; 8] = ["the", "state", "board", "position", "configuration", "puzzle", "is", "txt"];

const CODE: [&str; 10] = ["np", "array", "dtype", "int", "uint", "tensor", "new", "vec", "let", "const"];

fn role_of(word: &str) -> Option<Role> {
    let word = FILLERS.iter().find_map(|filler| word.strip_suffix(filler)).unwrap_or(word);
    let has = |part| word.starts_with(part) || word.ends_with(part);
    match word {
        "end" | "ending" | "final" => Some(Role::End),
        _ if has("goal") || has("target") => Some(Role::MentionsGoal),
        _ => (word.starts_with("start") || word == "initial" || word == "init").then_some(Role::Start),
    }
}

impl Title {
    pub fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut words = Vec::new();
        for part in texts.into_iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic())) {
            let letters: Vec<char> = part.chars().collect();
            let humps = letters.chunk_by(|a, b| !a.is_lowercase() || !b.is_uppercase());
            words.extend(humps.map(|hump| hump.iter().flat_map(|c| c.to_lowercase()).collect::<String>()));
        }
        words.retain(|word| !CODE.contains(&word.as_str()));
        Self(words)
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it has one of the words in `any`, which spaces part.
    pub fn has(&self, any: &str) -> bool {
        self.0.iter().any(|word| any.split(' ').any(|other| other == word))
    }

    /// `END OF FILE` and its like.
    pub fn ends_the_input(&self) -> bool {
        self.has("eof") || self.0.windows(2).any(|pair| pair == ["end", "of"])
    }

    pub fn role(&self) -> Option<Role> {
        let roles = || self.0.iter().filter_map(|word| role_of(word));
        let mut telling = self.0.iter().map(String::as_str).filter(|word| !FILLERS.contains(word));
        match (roles().min()?, roles().max()?) {
            // Java's `final int[] start` is a start.
            (Role::Start, highest) => (highest < Role::MentionsGoal).then_some(Role::Start),
            (_, Role::End) if self.ends_the_input() => None,
            _ if matches!((telling.next(), telling.next()), (Some("goal" | "target" | "final"), None)) => {
                Some(Role::Goal)
            }
            (_, highest) => Some(highest),
        }
    }

    /// Whether it names a start or a goal and nothing else, as a figure's caption does.
    pub fn is_caption(&self) -> bool {
        let is_telling = |word: &&str| word.len() > 1 && !FILLERS.contains(word) && !word.starts_with("fig");
        let mut telling = self.0.iter().map(String::as_str).filter(is_telling);
        matches!(
            (telling.next(), telling.next()),
            (Some("start" | "initial" | "goal" | "target" | "final"), None)
        )
    }

    /// This title or the one that stands `nearer` to the board, whichever says more.
    #[must_use]
    pub fn or(self, nearer: Self) -> Self {
        let is_plain =
            self.role().is_some_and(|role| role == Role::Goal || self.0.len() <= 3 && role != Role::End);
        if nearer.is_empty() || is_plain && nearer.role().is_none() { self } else { nearer }
    }

    /// The titles of `count` boards that stand side by side under this one.
    pub fn shared(&self, count: usize) -> Vec<Self> {
        let telling = self.0.iter().filter(|word| !FILLERS.contains(&word.as_str()));
        let mut words: Vec<String> = telling.cloned().collect();
        if words.len() != count {
            words.retain(|word| role_of(word).is_some());
        }
        match words.len() == count {
            true => words.into_iter().map(|word| Self(vec![word])).collect(),
            false => vec![Self::default(); count],
        }
    }
}
