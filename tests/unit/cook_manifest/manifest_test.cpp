#include "common/errors.hpp"
#include "cook/manifest/code/code.hpp"
#include "cook/manifest/code/layout.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cmath>

namespace demo::cook {
namespace {

using Numbers = std::vector<double>;

Manifest node(const std::string& body, const char* file = "op.json") {
    return parse_manifest("{\"Op\": {" + body + "}}", file);
}

Attribute input(const std::string& keys, const char* file = "op.json") {
    return node(R"("inputs": {"x": {)" + keys + "}}", file).inputs.at(0);
}

Numbers numbers(const Type& type, const Value& value) {
    Numbers all(value.bytes.size() / size_of(type.scalar));
    for (std::size_t at = 0; at < all.size(); ++at)
        all[at] = read_scalar(type.scalar, value.bytes, at);
    return all;
}

Numbers set(const std::string& type, std::string_view text) {
    const Attribute attribute = input(R"("type": ")" + type + '"');
    return numbers(attribute.type, parse_value(attribute, text));
}

template <class Call>
testing::AssertionResult refused(const Call& call, std::string_view cause) {
    try {
        call();
    } catch (const BadInput& error) {
        const std::string_view message = error.what();
        const bool apt = message.find(cause) != std::string_view::npos &&
                         message.find('\n') == std::string_view::npos;
        return testing::AssertionResult{apt} << "wanted \"" << cause << "\" in: " << message;
    }
    return testing::AssertionFailure() << "accepted; wanted \"" << cause << '"';
}

TEST(Manifest, ReadsAnOmniGraphNode) {
    const Manifest manifest = load_manifest(FIXTURES "/node.ogn");
    EXPECT_EQ(manifest.label, "Push Points");
    EXPECT_EQ(manifest.description, "Pushes points along a direction.");
    ASSERT_EQ(manifest.inputs.size(), 6U);
    EXPECT_EQ(manifest.inputs[1].type, (Type{Kind::array, Scalar::float32, 3, Role::point}));
    EXPECT_EQ(manifest.inputs[2].member, "push_along");
    EXPECT_EQ(manifest.inputs[2].memory, Memory::cuda);
    EXPECT_EQ(manifest.inputs[3].memory, Memory::cpu);
    EXPECT_EQ(manifest.inputs[3].initial.bytes, (std::vector{std::byte{0}, std::byte{0x38}}));
    EXPECT_EQ(manifest.inputs[5].initial.bytes, std::vector(8, std::byte{0xFF}));
    EXPECT_EQ(manifest.outputs.at(0).size.input, 1U);
    EXPECT_EQ(manifest.launch.over_output, 0U);
    ASSERT_EQ(manifest.tests.size(), 2U);
    for (const cook::Test& test : manifest.tests) {
        EXPECT_EQ(test.inputs.at(0).value.size.x, 1);
        EXPECT_EQ(numbers(manifest.outputs[1].type, test.outputs.at(0).value),
                  (Numbers{1, 2, 3, 4}));
    }
    EXPECT_EQ(manifest.outputs.at(manifest.tests[1].outputs.at(1).attribute).name, "state:count");
}

TEST(Manifest, AttributesWithoutADefaultStartUsable) {
    const Attribute limited =
        input(R"("type": "float[3]", "minimum": [1, -2, -5], "maximum": [3, 2, -4])");
    EXPECT_EQ(numbers(limited.type, limited.initial), (Numbers{1, 0, -4}));
    EXPECT_EQ(input(R"("type": "channels")").initial.rate, 60.0F);
}

Numbers initial(const std::string& keys, const char* file = "op.ogn") {
    const Attribute attribute = input(keys, file);
    return numbers(attribute.type, attribute.initial);
}

TEST(Manifest, AnInputMatrixOfAnOgnFileStartsAsTheIdentity) {
    const Numbers identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    for (const std::string type : {"matrixd[4]", "frame[4]", "transform[4]", "transform"}) {
        EXPECT_EQ(initial(R"("type": ")" + type + '"'), identity) << type;
    }
    EXPECT_EQ(initial(R"("type": "matrixf[3]")"), (Numbers{1, 0, 0, 0, 1, 0, 0, 0, 1}));
    EXPECT_EQ(initial(R"("type": "matrixd[2]", "maximum": 0.5)"), (Numbers{0.5, 0, 0, 0.5}));
    EXPECT_EQ(initial(R"("type": "matrixd[2][]")"), Numbers{});
    const Numbers camera = initial(R"("type": "camera")");
    EXPECT_EQ(Numbers(camera.end() - 16, camera.end()), identity);
    const Attribute sum =
        node(R"("state": {"sum": {"type": "matrixd[2]"}})", "op.ogn").outputs.at(0);
    EXPECT_EQ(numbers(sum.type, sum.initial), Numbers(4));
}

TEST(Manifest, ADefaultOfAnOgnFileMayNameAnAllowedToken) {
    const std::string allowed = R"("allowedTokens": {"lt": "<", "gt": ">"})";
    EXPECT_EQ(initial(R"("type": "token", "default": "lt", )" + allowed), Numbers{'<'});
    EXPECT_EQ(initial(R"("type": "token", "default": ">", )" + allowed), Numbers{'>'});
    EXPECT_EQ(
        initial(R"("type": "token[]", "default": ["gt", "<"], "metadata": {)" + allowed + "}"),
        (Numbers{'>', 0, '<', 0}));
    EXPECT_EQ(initial(R"("type": "token", "default": "a", "allowedTokens": ["a"])"), Numbers{'a'});
    EXPECT_EQ(initial(R"("type": "string", "default": "lt", )" + allowed), (Numbers{'l', 't'}));
    EXPECT_EQ(initial(R"("type": "token", "default": "a", "allowedTokens": {"a": 5})"),
              Numbers{'a'});
}

TEST(Manifest, DefaultsOfVersion1StayAsTheyWereReleased) {
    EXPECT_EQ(initial(R"("type": "matrixd[2]")", "op.json"), Numbers(4));
    EXPECT_EQ(initial(R"("type": "matrixd[2]")", "OP.OGN"), (Numbers{1, 0, 0, 1}));
    EXPECT_EQ(initial(R"("type": "transform")", "op.json").back(), 1);
    EXPECT_EQ(initial(R"("type": "token", "default": "a", "allowedTokens": {"a": "b"})", "op.json"),
              Numbers{'a'});
}

TEST(Manifest, EachTokenOfAListEndsWithAZero) {
    for (const char* typed : {"a,b c", "[a , b c]", R"("a", "b c")", R"(["a", "b c"])"}) {
        EXPECT_EQ(set("token[]", typed), (Numbers{'a', 0, 'b', ' ', 'c', 0})) << typed;
    }
    EXPECT_EQ(set("token[]", "[]"), Numbers{});
    EXPECT_EQ(set("token[]", R"("")"), Numbers{0});
    EXPECT_TRUE(refused([] { set("token[]", R"("a\u0000")"); }, "no zero byte"));
    EXPECT_TRUE(refused([] { input(R"("type": "token[]", "default": "a")"); }, "expected a list"));
}

TEST(Manifest, InfinityAndNanTakeAnySpelling) {
    EXPECT_EQ(initial(R"("type": "float[4]", "default": ["Inf", "+INF", "-iNf", "-infinity"])"),
              (Numbers{HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL}));
    for (const char* word : {"NAN", "sNaN", "-nan"})
        EXPECT_TRUE(std::isnan(set("half", word).at(0)));
    EXPECT_TRUE(refused([] { set("float", "info"); }, "expected a number"));
    EXPECT_TRUE(refused([] { set("int", "inf"); }, "expected a whole number"));
}

TEST(Manifest, AFlagMayBeTextOrANumber) {
    const std::string keys = R"("type": "double", "optional": )";
    for (const char* yes : {R"("true")", R"("True")", "1"}) EXPECT_TRUE(input(keys + yes).optional);
    for (const char* no : {R"("false")", "0"}) EXPECT_FALSE(input(keys + no).optional);
    EXPECT_TRUE(refused([&] { input(keys + R"("maybe")"); }, "optional: expected true or false"));
}

TEST(Manifest, ATestThatNeedsASceneIsSkipped) {
    const Manifest manifest = node(R"("outputs": {"y": {"type": "int"}}, "tests": [
        {"other.outputs:z": 1, "setup": {}}, {"file": "a.usda"}, {"state_set:n": 1}, {"outputs:y": 2}])");
    ASSERT_EQ(manifest.tests.size(), 4U);
    EXPECT_TRUE(manifest.tests[0].skip_reason.starts_with("'setup'"));
    EXPECT_TRUE(manifest.tests[1].skip_reason.starts_with("'file'"));
    EXPECT_TRUE(manifest.tests[2].skip_reason.starts_with("'state_set'"));
    EXPECT_EQ(manifest.tests[3].skip_reason, "");
    EXPECT_EQ(manifest.tests[3].outputs.size(), 1U);
}

TEST(Manifest, AnOutputKeepsItsDefault) {
    const Manifest manifest = node(R"("inputs": {"x": {"type": "float[]"}},
                                      "outputs": {"y": {"type": "float[]", "default": [1, 1, 1]}})");
    EXPECT_FALSE(manifest.outputs.at(0).size.input);
    EXPECT_EQ(manifest.outputs.at(0).size.fixed.value().x, 3);
    EXPECT_TRUE(
        refused([] { node(R"("outputs": {"y": {"type": "float[]", "size": 4, "default": [1]}})"); },
                "size of the default"));
}

TEST(Manifest, NamesOfCudaMacrosAreRenamed) {
    EXPECT_EQ(node(R"("inputs": {"cudaArrayDefault": {"type": "int"}})").inputs.at(0).member,
              "cudaArrayDefault_");
}

TEST(Manifest, ReadsWhatWindowsSaves) {
    const std::string text = "{\r\n\"Op\": {\"version\": 7}\r\n}\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : text) utf16 += {letter, '\0'};
    EXPECT_EQ(parse_manifest("\xEF\xBB\xBF" + text, "op.json").version, 7);
    EXPECT_EQ(parse_manifest(utf16, "op.json").version, 7);
}

TEST(Manifest, AnOutputImageFollowsTheFirstInputImage) {
    const Manifest manifest = node(R"(
        "inputs": {"n": {"type": "int"}, "a": {"type": "image", "format": "byte", "order": "bgra"},
                   "b": {"type": "image"}},
        "outputs": {"same": {"type": "image"}, "own": {"type": "image", "order": "r", "size": [4, 2]}})");
    EXPECT_EQ(manifest.outputs[0].type, manifest.inputs[1].type);
    EXPECT_EQ(manifest.outputs[0].order, "bgra");
    EXPECT_EQ(manifest.outputs[0].size.input, 1U);
    EXPECT_EQ(manifest.outputs[1].type.components, 1);
    EXPECT_FALSE(manifest.outputs[1].size.input);
    EXPECT_EQ(manifest.outputs[1].size.fixed.value().y, 2);
}

TEST(Manifest, NamesTheAttributeAndTheCause) {
    const std::pair<const char*, const char*> cases[]{
        {R"("type": "flaot[3]")", "type: unknown type 'flaot[3]'; did you mean 'float[3]'?"},
        {R"("type": "bundle")", "type: 'bundle' has no fixed layout"},
        {R"("tpye": "int")", "unknown key 'tpye'; did you mean 'type'?"},
        {R"("default": 1)", "the key 'type' is missing"},
        {R"("type": "float[3]", "default": [1, 2])", "default: expected a list of 3 numbers"},
        {R"("type": "int[2][]", "default": [[1, 2], 3])", "default: element 1: expected a list"},
        {R"("type": "int", "default": 1.5)", "default: expected a whole number"},
        {R"("type": "uint", "default": -1)", "default: expected a whole number from 0"},
        {R"("type": "half", "default": 70000)", "default: expected a number that fits a half"},
        {R"("type": "int", "default": 5, "maximum": 4)", "default: 5 is above the maximum of 4"},
        {R"("type": "int", "memoryType": "CUDA")", "memoryType: unknown value 'CUDA'; did you"},
        {R"("type": "int", "order": "r")", "'order' is only for images"},
        {R"("type": "image", "memoryType": "cpu")", "memoryType: a texture stays on the GPU"},
        {R"("type": "image", "default": {"size": [2, 2], "texels": []})", "default: texels: exp"}};
    for (const auto& wrong : cases) {
        EXPECT_TRUE(refused([&] { input(wrong.first); },
                            std::string{"op.json: inputs:x: "} + wrong.second));
    }
}

TEST(Manifest, RefusesAWrongOperator) {
    const std::pair<const char*, const char*> cases[]{
        {R"("memorytype": "cuda")", "did you mean 'memoryType'?"},
        {R"("manifestVersion": 2, "future": 1)", "2 needs a newer glcu"},
        {R"("version": 1, "version": 2)", "Op: the key 'version' appears twice"},
        {R"("version": 1,)", "not valid JSON: parse error at line 1"},
        {R"("code": "op.py")", "code: expected a .cu"},
        {R"("launch": {"block": [64, 32]})", "at most 1024 threads"},
        {R"("inputs": {"x; int y\n": {"type": "int"}})", "inputs:x; int y?: a name is"},
        {R"("inputs": {"a:b": {"type": "int"}, "a_b": {"type": "int"}})", "same name as 'a:b'"},
        {R"("outputs": {"x": {"type": "image", "access": "sampler"}})", "cannot be written"},
        {R"("inputs": {"gain": {"type": "int"}}, "tests": [{"inputs:gian": 1}])",
         "test 1: unknown input 'gian'; did you mean 'gain'?"}};
    for (const auto& wrong : cases) EXPECT_TRUE(refused([&] { node(wrong.first); }, wrong.second));
    EXPECT_TRUE(refused([] { (void)parse_manifest(R"({"A": {}, "B": {}})", "x"); }, "'A' and 'B'"));
    EXPECT_TRUE(refused([] { (void)load_manifest("absent.json"); }, "absent.json: No such file"));
}

TEST(Manifest, BoundsSizeAndDepth) {
    const auto nested = [](std::size_t levels) {
        return node(R"("$x": )" + std::string(levels - 2, '[') + std::string(levels - 2, ']'));
    };
    EXPECT_EQ(nested(64).name, "Op");
    EXPECT_TRUE(refused([&] { nested(65); }, "nested beyond 64 levels"));
    EXPECT_TRUE(refused([&] { nested(1'000'000); }, "nested beyond 64 levels"));
    EXPECT_TRUE(refused([] { node(std::string(16 << 20, ' ')); }, "larger than 16 MB"));
}

// A parser that searched the object for each new key would take minutes here.
TEST(Manifest, RefusesTooManyAttributesQuickly) {
    std::string inputs = R"("last": 0)";
    for (int i = 0; i < 300'000; ++i) inputs += ",\"a" + std::to_string(i) + "\": 0";
    const auto start = std::chrono::steady_clock::now();
    EXPECT_TRUE(refused([&] { node(R"("inputs": {)" + inputs + "}"); }, "more than 1024"));
    EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::minutes{1});
}

TEST(Manifest, KeepsTheOrderOfKeysAndDropsCommentKeys) {
    const Manifest manifest = node(R"("inputs": {"z": {"type": "int"}, "$note": 1, "$note": 2,
                                                 "a": {"type": "int", "default": null}})");
    ASSERT_EQ(manifest.inputs.size(), 2U);
    EXPECT_EQ(manifest.inputs[0].name, "z");
    EXPECT_EQ(manifest.inputs[1].name, "a");
    EXPECT_TRUE(refused([] { node(R"("tests": [{"inputs": {"a": 1, "b": 2, "a": 3}}])"); },
                        "op.json: Op: tests: inputs: the key 'a' appears twice"));
}

TEST(Setting, KeepsSignedAndUnsignedIntegersApart) {
    EXPECT_EQ(set("int64", "-9223372036854775808"), Numbers{-0x1p63});
    EXPECT_EQ(set("uint64", "9223372036854775808"), Numbers{0x1p63});
    EXPECT_EQ(set("bool", "1"), Numbers{1});
    EXPECT_TRUE(refused([] { set("int64", "9223372036854775808"); }, "expected a whole number"));
    EXPECT_TRUE(refused([] { set("int", "18446744073709551615"); }, "expected a whole number"));
    EXPECT_TRUE(refused([] { set("uint64", "-1"); }, "expected a whole number from 0"));
}

TEST(Setting, TakesValuesAsPeopleTypeThem) {
    EXPECT_EQ(set("float", ".5"), Numbers{0.5});
    EXPECT_EQ(set("double", "+2.e+1"), Numbers{20});
    EXPECT_EQ(set("bool", "true"), Numbers{1});
    EXPECT_EQ(set("int[3]", "1,-2, 3"), (Numbers{1, -2, 3}));
    EXPECT_EQ(set("int[3]", "[1,-2,3]"), (Numbers{1, -2, 3}));
    EXPECT_EQ(set("int[]", "4"), Numbers{4});
    EXPECT_EQ(set("int[2][]", "[1,2]"), (Numbers{1, 2}));
    EXPECT_EQ(set("int[2][]", "[1,2],[3,4]"), (Numbers{1, 2, 3, 4}));
    EXPECT_EQ(set("int[2][]", "[]"), Numbers{});
    EXPECT_EQ(set("string", "a b"), (Numbers{'a', ' ', 'b'}));
    EXPECT_TRUE(refused([] { set("float", "0,5"); }, "x (float): expected a number, not a list"));
    EXPECT_TRUE(refused([] { set("float", "much"); }, "not the text 'much'"));
    EXPECT_TRUE(refused([] { (void)parse_value(input(R"("type": "int", "minimum": 1)"), "0"); },
                        "0 is below the minimum of 1"));
}

TEST(Setting, GivesACameraItsInverses) {
    const Numbers camera = set("camera", R"({"view": [1,0,0,0, 0,1,0,0, 0,0,2,0, 3,0,0,1]})");
    EXPECT_EQ(camera.at(32 + 10), 0.5);
    EXPECT_EQ(camera.at(32 + 12), -3.0);
    EXPECT_EQ(camera.at(48 + 15), 1.0);
}

TEST(Mismatch, NamesTheFirstDifference) {
    const Attribute pairs = input(R"("type": "float[2][]")");
    const auto compare = [&](const char* actual, std::optional<double> tolerance = {}) {
        return mismatch(pairs.type, parse_value(pairs, actual), parse_value(pairs, "[1,2],[3,4]"),
                        tolerance)
            .value_or("none");
    };
    EXPECT_EQ(compare("[1,2],[3,4.000001]"), "none");
    EXPECT_EQ(compare("[1,2],[3,4.5]"), "element 1, component 1 is 4.5, not 4");
    EXPECT_EQ(compare("[1,2],[3,4.5]", 0.5), "none");
    EXPECT_EQ(compare(R"([1,"nan"],[3,4])"), "element 0, component 1 is nan, not 2");
    EXPECT_EQ(compare("[1,2]"), "the size is 1, not 2");
}

// Operators that are already built rely on these numbers.
TEST(Layout, StaysAsItWasReleased) {
    const Layout layout = layout_of(load_manifest(FIXTURES "/node.ogn"));
    std::vector<std::size_t> offsets;
    offsets.reserve(layout.inputs.members.size());
    for (const Member& member : layout.inputs.members) offsets.push_back(member.offset);
    EXPECT_EQ(offsets, (std::vector<std::size_t>{0, 24, 40, 56, 8, 48}));
    EXPECT_EQ(layout.inputs.size, 64U);
    EXPECT_EQ(layout.stamp, 7776696294538574489U);
    EXPECT_EQ(layout_of(load_manifest(FIXTURES "/every_type.json")).stamp, 3601395450258759768U);
    EXPECT_EQ((std::array{sizeof(GlcuArray), sizeof(GlcuImage), sizeof(GlcuChannels),
                          sizeof(GlcuCamera), sizeof(GlcuTime)}),
              (std::array<std::size_t, 5>{16, 40, 40, 256, 32}));
}

TEST(Layout, DependsOnTypesAndNotOnOrderOrDescriptions) {
    const auto header = [](const std::string& inputs) {
        return generate_header(node(R"("inputs": {)" + inputs + "}"));
    };
    const std::string plain = header(R"("a": {"type": "int"}, "b": {"type": "float"})");
    EXPECT_EQ(plain, header(R"("b": {"type": "float", "description": "?"}, "a": {"type": "int"})"));
    EXPECT_NE(plain, header(R"("a": {"type": "int"}, "b": {"type": "int"})"));
}

}  // namespace
}  // namespace demo::cook
