// The abstract syntax tree. A node's `tokenIndex` gives its source location and its order in the translation unit.
#pragma once

#include "hlsl/types.h"

namespace fragscope::hlsl {

using TokenIndex = uint32_t;

struct TypeName {
  TokenIndex tokenIndex = 0;
  Symbol name = kNoSymbol;
  // The first name between angle brackets, as in Texture2D<float>.
  Symbol argument = kNoSymbol;
  // Set if the type specifier defines the struct inline.
  StructDefinition* definition = nullptr;
};

struct Expression {
  enum class Kind : uint8_t {
    Literal,      // `base` and `bits`
    Name,         // `symbol`
    Member,       // operands[0].symbol
    Index,        // operands[0][operands[1]]
    Call,         // symbol(operands...), which may be a constructor
    MethodCall,   // operands[0].symbol(the other operands...)
    Cast,         // (symbol[operands[1]]...)operands[0]
    Prefix,       // symbol operands[0]
    Postfix,      // operands[0] symbol
    Binary,       // operands[0] symbol operands[1]; includes the comma operator
    Assignment,   // operands[0] symbol= operands[1]; plain assignment has no symbol
    Conditional,  // operands[0] ? operands[1] : operands[2]
    List          // { operands... }
  };
  Kind kind = Kind::Literal;
  BaseType base = BaseType::Int;
  TokenIndex tokenIndex = 0;
  Symbol symbol = kNoSymbol;
  uint32_t bits = 0;
  std::vector<const Expression*> operands;
};

// A bit set of the modifier keywords kTypedef to kNoperspective.
struct Modifiers {
  uint16_t bits = 0;
  bool has(Symbol keyword) const { return (bits >> (keyword - kTypedef) & 1) != 0; }
};

// A declarator: a variable, struct member, parameter or typedef, or the name and return type of a function.
struct Variable {
  TokenIndex tokenIndex = 0;
  Symbol name = kNoSymbol;
  TypeName type;
  Modifiers modifiers;
  // An element is null for an unsized dimension, [].
  std::vector<const Expression*> dimensions;
  Symbol semantic = kNoSymbol;
  const Expression* initializer = nullptr;
  mutable const Type* resolvedType = nullptr;
  // True for a uniform that the program assigns to.
  mutable bool isAssigned = false;

  bool isOutput() const { return modifiers.has(kOut) || modifiers.has(kInout); }
  bool isInput() const { return !modifiers.has(kOut) || modifiers.has(kIn); }
};

struct Function;

struct Statement {
  enum class Kind : uint8_t {
    Block,        // `children`
    Declaration,  // `type` and its `variables`
    Function,     // `function`; only at the top level
    Expression,   // `expression`
    If,           // `expression`, then one or two children
    For,          // children[0] is the initializer, children[1] the body; `expression` and `step` may be null
    DoWhile,      // children[0], `expression`
    Switch,       // `expression`; the children include the Cases
    Case,         // `expression`, or null for default
    Break,
    Continue,
    Return,  // `expression` may be null
    Discard
  };
  Kind kind = Kind::Block;
  TokenIndex tokenIndex = 0;
  const Expression* expression = nullptr;
  const Expression* step = nullptr;
  std::vector<const Statement*> children;
  TypeName type;
  std::vector<Variable> variables;
  const Function* function = nullptr;
};

struct Function {
  Variable result;
  std::vector<Variable> parameters;
  // The index of the opening brace, or 0 for a prototype.
  TokenIndex bodyStart = 0;
  // Null for a prototype, and for a function of a built-in header until getFunctionBody parses it.
  mutable const Statement* body = nullptr;
  mutable bool isChecked = false;
};

struct StructDefinition {
  TokenIndex tokenIndex = 0;
  Symbol name = kNoSymbol;
  bool isInterface = false;
  std::optional<TypeName> parent;
  std::vector<Variable> members;
  std::vector<const Function*> methods;
  mutable const Type* resolvedType = nullptr;
};

// Owns the tokens, syntax tree and types of one translation unit.
struct Module {
  explicit Module(Diagnostics& diagnostics) : tables(diagnostics), types(tables) {}

  // Returns true if the token comes from a built-in header.
  bool isLibrary(TokenIndex tokenIndex) const { return tables.isLibrary(tokens[tokenIndex].file); }
  // Returns the name at `tokenIndex` as written, without the qualification that the parser adds.
  Symbol getWrittenName(TokenIndex tokenIndex) const { return tokens[tokenIndex].symbol; }
  std::string_view getSpelling(Symbol symbol) const { return tables.getSpelling(symbol); }

  TokenTables tables;
  TypeTable types;
  std::vector<Token> tokens;
  std::vector<const Statement*> declarations;
  // Indexed by symbol: true for the name of a struct or typedef.
  std::vector<bool> isTypeName;
  // The token being processed, at which an exceeded limit is reported.
  TokenIndex currentToken = 0;

  std::deque<Expression> expressions;
  std::deque<Statement> statements;
  std::deque<Function> functions;
  std::deque<StructDefinition> structs;
};

// Parses module.tokens into module.declarations, reporting and recovering from syntax errors.
void parse(Module& module);

// Returns the body of `function`, parsing it on first use. `function` must not be a prototype.
const Statement& getFunctionBody(Module& module, const Function& function);

}  // namespace fragscope::hlsl
