//! The answers to the editor's questions about a document, in the protocol's terms.

use itertools::Itertools;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, CompletionItem, CompletionItemKind,
    CompletionList, CompletionParams, CompletionResponse, CompletionTextEdit, DocumentSymbol,
    DocumentSymbolParams, DocumentSymbolResponse, Documentation, GotoDefinitionParams,
    GotoDefinitionResponse, HoverContents, HoverParams, InlayHint, InlayHintLabel, InlayHintParams, Location,
    MarkupContent, MarkupKind, SymbolKind, TextEdit, WorkspaceEdit,
};

use super::analysis;
use super::document::Document;
use super::outline::Outline;
use crate::app::assist::{self, Hover, Kind};
use crate::app::view::report::words::level_name;
use crate::language::compile::Rulebook;
use crate::language::model::Span;

pub fn completion(document: &Document, params: CompletionParams) -> Option<CompletionResponse> {
    let lines = &document.lines;
    let found = assist::complete(&lines.text, lines.offset(params.text_document_position.position));
    let range = lines.range(&found.span);
    let items = found.items.into_iter().map(|item| CompletionItem {
        label: item.text.clone(),
        kind: Some(icon(item.kind)),
        detail: Some(<&str>::from(item.kind).to_owned()),
        documentation: item
            .meaning
            .map(|it| Documentation::MarkupContent(markup(document, Hover::Prose(it)))),
        text_edit: Some(CompletionTextEdit::Edit(TextEdit::new(range, item.text))),
        ..CompletionItem::default()
    });
    // The list holds only what fits the letters so far, so the editor must ask again as they change.
    Some(CompletionList { is_incomplete: true, items: items.collect() }.into())
}

fn icon(kind: Kind) -> CompletionItemKind {
    match kind {
        Kind::Statement | Kind::Keyword | Kind::Action => CompletionItemKind::KEYWORD,
        Kind::Direction | Kind::Place | Kind::Fact | Kind::Shape | Kind::Look => {
            CompletionItemKind::ENUM_MEMBER
        }
        Kind::Value | Kind::Map | Kind::List | Kind::Table => CompletionItemKind::FUNCTION,
        Kind::Param | Kind::Let | Kind::Mark => CompletionItemKind::CONSTANT,
        Kind::Counter | Kind::Loop | Kind::Variable => CompletionItemKind::VARIABLE,
        Kind::Alias | Kind::Symbol | Kind::Object => CompletionItemKind::VALUE,
    }
}

pub fn hover(document: &Document, params: HoverParams) -> Option<lsp_types::Hover> {
    let at = document.lines.offset(params.text_document_position_params.position);
    let found = assist::hover(&document.lines.text, at, &|| analysis::compile(document).ok())?;
    Some(lsp_types::Hover { contents: HoverContents::Markup(markup(document, found)), range: None })
}

fn markup(document: &Document, hover: Hover) -> MarkupContent {
    let is_markdown = document.client.shows_markdown;
    let value = match hover {
        Hover::Verbatim(text) if is_markdown => {
            // The fence is longer than any run of backticks in the author's text, which therefore cannot close it.
            let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
            let fence = "`".repeat(longest.max(2) + 1);
            format!("{fence}text\n{text}\n{fence}")
        }
        Hover::Verbatim(text) | Hover::Prose(text) => text,
    };
    MarkupContent { kind: if is_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText }, value }
}

pub fn definition(document: &Document, params: GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
    let lines = &document.lines;
    let found =
        assist::definitions(&lines.text, lines.offset(params.text_document_position_params.position))?;
    let places = found.into_iter().map(|it| Location::new(document.uri.clone(), lines.range(&it.span)));
    Some(places.collect_vec().into())
}

pub fn outline(document: &Document, _: DocumentSymbolParams) -> Option<DocumentSymbolResponse> {
    let lines = &document.lines;
    let outline = Outline::new(&lines.text);
    #[expect(deprecated, reason = "the protocol's type has no default for its old field")]
    let symbol = |name: String, kind, heading: &Span, whole: &Span| DocumentSymbol {
        name,
        kind,
        range: lines.range(&(whole.start..whole.end.max(heading.end))),
        selection_range: lines.range(heading),
        detail: None,
        tags: None,
        deprecated: None,
        children: None,
    };
    let rules = outline.rules.iter();
    let rules =
        rules.map(|(name, whole)| symbol(lines.text[name.clone()].into(), SymbolKind::FUNCTION, name, whole));
    // A game with a mistake has no rulebook, but its levels have no titles either.
    let book = Rulebook::parse(&document.source()).ok();
    let levels = outline.levels.iter().enumerate().map(|(index, whole)| {
        let level = book.as_ref().and_then(|book| book.levels().get(index));
        let name = level.map_or_else(|| format!("level {}", index + 1), level_name);
        symbol(name, SymbolKind::STRUCT, &lines.rest_of_line(whole.start), whole)
    });
    Some(rules.chain(levels).sorted_by_key(|symbol| symbol.range.start).collect_vec().into())
}

/// The mends of the problems on the chosen lines. Indenting the line below them counts too, since that makes it part
/// of their statement, as when a level has no picture for want of it.
pub fn quick_fixes(document: &Document, params: CodeActionParams) -> Option<CodeActionResponse> {
    let is_wanted = |kind: &CodeActionKind| CodeActionKind::QUICKFIX.as_str().starts_with(kind.as_str());
    if params.context.only.is_some_and(|kinds| !kinds.iter().any(is_wanted)) {
        return None;
    }
    let mut actions = Vec::new();
    for problem in &document.findings().problems {
        let Some((span, _)) = &problem.label else { continue };
        let diagnostic = document.diagnostic(problem);
        if diagnostic.range.start.line.saturating_sub(1) > params.range.end.line
            || diagnostic.range.end.line < params.range.start.line
        {
            continue;
        }
        for edit in problem.mends.iter().filter_map(|mend| mend.edit(&document.lines.text, span)) {
            let change = TextEdit::new(document.lines.range(&edit.span), edit.text);
            let indents = change.range.start.character == 0 && change.new_text.starts_with(' ');
            if diagnostic.range.start.line > params.range.end.line && !indents {
                continue;
            }
            let action = CodeAction {
                title: edit.title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic.clone()]),
                edit: Some(WorkspaceEdit::new([(document.uri.clone(), vec![change])].into())),
                is_preferred: Some(problem.mends.len() == 1),
                ..CodeAction::default()
            };
            actions.push(action.into());
        }
    }
    Some(actions)
}

pub fn costs(document: &Document, params: InlayHintParams) -> Option<Vec<InlayHint>> {
    let hint = |(line, words): &(Span, String)| InlayHint {
        position: document.lines.position(line.end),
        label: InlayHintLabel::String(words.clone()),
        padding_left: Some(true),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_right: None,
        data: None,
    };
    let is_asked =
        |hint: &InlayHint| (params.range.start.line..=params.range.end.line).contains(&hint.position.line);
    Some(document.findings().costs.iter().map(hint).filter(is_asked).collect())
}
